#include "app/history.hpp"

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
  state.view.lanes = step.view.lanes;
  state.view.practice = step.view.practice;
  return state;
}

}  // namespace

void History::note(const State& state) {
  if (present_ == state) return;
  if (!present_ || !same_setting(*present_, state)) {
    past_.clear();
    future_.clear();
  } else if (at_step(state, *present_) != state) {
    if (past_.size() == max_steps) past_.erase(past_.begin());
    past_.push_back(*present_);
    future_.clear();
  }
  present_ = state;
}

void History::travel(State& state, std::vector<State>& from, std::vector<State>& to) {
  note(state);
  if (from.empty()) return;
  to.push_back(state);
  state = at_step(state, from.back());
  from.pop_back();
  present_ = state;
}

}  // namespace loopnest
