#include "app/trail.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

#include "app/link.hpp"
#include "app/pages.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::size_t max_moves = 100;  // a browser keeps about half as many entries

// Explore's layer, machine and mapping only make sense together.
auto explored(auto& state) {
  return std::tie(state.request, state.view.lanes, state.view.layer, state.view.practice, state.typed);
}

auto transformed(auto& state) { return std::tie(state.transform, state.view.transform); }

void take_back(State& now, const State& left, const State& arrived) {
  if (explored(now) == explored(arrived)) explored(now) = explored(left);
  if (transformed(now) == transformed(arrived)) transformed(now) = transformed(left);
  if (now.network == arrived.network) now.network = left.network;
  if (now.hardware == arrived.hardware) now.hardware = left.hardware;
  if (now.npu == arrived.npu) now.npu = left.npu;
  if (now.view.tab == arrived.view.tab) now.view.tab = left.view.tab;
  if (now.view.embed == arrived.view.embed) now.view.embed = left.view.embed;
}

}  // namespace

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
  const auto move = std::ranges::find(moves_, std::hash<std::string_view>{}(link), &Move::link);
  // After a reload only the link is known, and nothing tells what the move replaced.
  if (move == moves_.end()) return parse_link(link);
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
  if (move->arrived.page != "lessons") take_back(state, left, move->arrived);
  return state;
}

}  // namespace loopnest::inline app
