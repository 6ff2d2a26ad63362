// Undo and redo, over the whole State.
#pragma once

#include <optional>
#include <vector>

#include "app/state.hpp"

namespace loopnest::inline app {

class History {
 public:
  // Makes one step of all that has changed since the last call. An embed starts afresh when its host sets it up anew,
  // so that undo cannot lead out of it.
  void note(const State& state);
  // Makes this change part of the last step.
  void amend(const State& from, const State& to) {
    note(from);
    present_ = to;
  }

  [[nodiscard]] bool can_undo() const { return !past_.empty(); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }
  void undo(State& state) { travel(state, past_, future_); }
  void redo(State& state) { travel(state, future_, past_); }

 private:
  void travel(State& state, std::vector<State>& from, std::vector<State>& to);

  std::vector<State> past_;
  std::optional<State> present_;
  std::vector<State> future_;
  bool typing_ = false;
};

}  // namespace loopnest::inline app
