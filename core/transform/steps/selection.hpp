// The loops that a step names, and the checks of how they stand to each other. Each failure says what to do first.
#pragma once

#include "transform/steps/schedule.hpp"

namespace loopnest::inline transform::polyhedral {

struct TreePlace {
  TreeNode* parent = nullptr;
  std::size_t position = 0;  // in its body
  std::size_t depth = 0;     // the loops around it

  [[nodiscard]] TreeNode& loop() const { return parent->body[position]; }
  // The loop that is its whole body, if one is.
  [[nodiscard]] std::optional<TreePlace> only_loop_inside() const;
};

// In the step's order. Throws Error for an unknown or repeated id, and for too few or too many.
std::vector<TreePlace> select_loops(const TransformStep& step, Schedule& schedule);

// From the outside in. Throws Error unless each is inside the one before.
std::vector<TreePlace> nested(std::vector<TreePlace> loops);

// Every loop from the outermost of these to the innermost. Throws Error unless each but the last holds only the next.
std::vector<TreePlace> perfect_nest(const std::vector<TreePlace>& loops);

}  // namespace loopnest::inline transform::polyhedral
