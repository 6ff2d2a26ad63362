// Undo and redo. A step is a change to the problem or to the work on it, and not to how the page is looked at.
#pragma once

#include <optional>
#include <vector>

#include "app/state.hpp"

namespace loopnest {

class History {
 public:
  // Makes one step of all that has changed since the last call. Entering another page, lesson step, embed or homework
  // starts afresh, so that undo cannot lead out of it.
  void note(const State& state);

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

}  // namespace loopnest
