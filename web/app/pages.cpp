#include "app/pages.hpp"

#include <memory>
#include <utility>

#include "app/questions.hpp"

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

}  // namespace loopnest::inline app
