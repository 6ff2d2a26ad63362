#include "app/history.hpp"

#include <algorithm>
#include <utility>

namespace loopnest::inline app {
namespace {

constexpr std::size_t max_steps = 200;

// One character more or less in the source.
bool is_keystroke(const State& before, const State& after) {
  const auto [shorter, longer] = std::minmax({before.transform.source.size(), after.transform.source.size()});
  return longer == shorter + 1 && before.transform.steps == after.transform.steps;
}

}  // namespace

void History::note(const State& state) {
  if (present_ == state) return;
  if (!present_ || (state.view.embed.embedded() && state.view.embed != present_->view.embed)) {
    past_.clear();
    future_.clear();
  } else {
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
  state = std::move(from.back());
  from.pop_back();
  state.view.transform.playing = false;
  present_ = state;
}

}  // namespace loopnest::inline app
