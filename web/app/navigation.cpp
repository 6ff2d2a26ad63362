#include "app/navigation.hpp"

#include <functional>
#include <memory>
#include <utility>

#include "app/pages.hpp"
#include "app/saved/saved_state.hpp"
#include "base/lists.hpp"

namespace loopnest::inline app {
namespace {

std::shared_ptr<const State> set_aside(State state) {
  state.aside.reset();
  state.view.lesson = {};
  return std::make_shared<const State>(std::move(state));
}

std::shared_ptr<const State> own_work(const State& state) {
  const bool worked = !same_questions(state, opening_state()) || state.view.practice != Practice{};
  return worked ? set_aside(state) : nullptr;
}

void take_work(State& state, State work) {
  work.view.theme = state.view.theme;
  work.view.language = state.view.language;
  work.view.embed = state.view.embed;
  work.view.lesson = state.view.lesson;
  work.page = state.page;
  work.aside = state.aside;
  state = std::move(work);
}

constexpr std::size_t max_moves = 100;  // a browser keeps about half as many entries

void take_back_move(State& now, const State& left, const State& arrived) {
  for (const PageRow& page : page_rows()) {
    if (page.take_back != nullptr) page.take_back(now, left, arrived);
  }
  if (now.view.tab == arrived.view.tab) now.view.tab = left.view.tab;
  if (now.view.embed == arrived.view.embed) now.view.embed = left.view.embed;
}

}  // namespace

void turn_to(State& state, std::string_view page) {
  const bool in_lessons = state.page == "lessons";
  if (in_lessons != (page == "lessons")) {
    const auto waiting = std::exchange(state.aside, in_lessons ? set_aside(state) : own_work(state));
    if (waiting) take_work(state, *waiting);
  }
  state.page = page;
}

void turn_unless_in_lesson(State& state, std::string_view page) {
  if (state.page != "lessons" || state.view.lesson.id.empty()) turn_to(state, page);
}

void stage_lesson(State& state, const State& start) {
  turn_to(state, "lessons");
  // A link or an embed may come to this page with the reader's work still in place.
  if (!state.aside && state.view.lesson.step.empty()) state.aside = own_work(state);
  take_work(state, start);
}

bool same_place(const State& a, const State& b) {
  const bool same_step = a.view.lesson.id == b.view.lesson.id && a.view.lesson.step == b.view.lesson.step;
  return a.page == b.page && (a.page != "lessons" || same_step);
}

void Trail::leave(const State& left, const State& arrived) {
  const std::size_t link = std::hash<std::string>{}(link_fragment(left));
  std::erase_if(moves_, [&](const Move& move) { return move.link == link; });
  if (moves_.size() == max_moves) moves_.erase(moves_.begin());
  moves_.push_back({link, left, arrived});
}

State Trail::returned(std::string_view link, const State& now) const {
  const Move* const move = item_with(moves_, std::hash<std::string_view>{}(link), &Move::link);
  // After a reload only the link is known, and nothing tells what the move replaced.
  if (move == nullptr) return parse_link(link);
  const State& left = move->left;
  State state = now;
  if (left.page == "lessons") {
    stage_lesson(state, left);
    state.view.lesson.id = left.view.lesson.id;
    state.view.lesson.step = left.view.lesson.step;
    return state;
  }
  // One who had no work of their own has none now, and not the lesson's.
  if (now.page == "lessons" && !now.aside) state.aside = std::make_shared<const State>(left);
  turn_to(state, left.page);
  if (move->arrived.page != "lessons") take_back_move(state, left, move->arrived);
  return state;
}

}  // namespace loopnest::inline app
