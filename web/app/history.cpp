#include "app/history.hpp"

#include <algorithm>
#include <utility>

namespace loopnest {
namespace {

constexpr std::size_t max_steps = 200;

bool same_setting(const State& a, const State& b) {
  return a.page == b.page && a.view.lesson == b.view.lesson && a.view.embed == b.view.embed &&
         a.view.practice.homework == b.view.practice.homework;
}

// `state`, with the problem and the work of `step`.
State at_step(State state, const State& step) {
  state.request = step.request;
  state.network = step.network;
  state.hardware = step.hardware;
  state.npu = step.npu;
  state.view.npu.vector = step.view.npu.vector;
  state.transform = step.transform;
  state.view.lanes = step.view.lanes;
  state.view.practice = step.view.practice;
  return state;
}

// One character more or less in the source.
bool is_keystroke(const State& before, const State& after) {
  const auto [shorter, longer] = std::minmax({before.transform.source.size(), after.transform.source.size()});
  return longer == shorter + 1 && before.transform.steps == after.transform.steps;
}

}  // namespace

void History::note(const State& state) {
  if (present_ == state) return;
  if (!present_ || !same_setting(*present_, state)) {
    past_.clear();
    future_.clear();
  } else if (at_step(state, *present_) != state) {
    // A run of typing is one step.
    const bool was_typing = std::exchange(typing_, is_keystroke(*present_, state));
    if (!was_typing || !typing_ || past_.empty()) past_.push_back(*present_);
    if (past_.size() > max_steps) past_.erase(past_.begin());
    future_.clear();
  }
  present_ = state;
}

void History::travel(State& state, std::vector<State>& from, std::vector<State>& to) {
  note(state);
  if (from.empty()) return;
  typing_ = false;
  to.push_back(state);
  state = at_step(state, from.back());
  from.pop_back();
  present_ = state;
}

}  // namespace loopnest
