// What each step does to a schedule. Whether that is legal is for dependences.hpp to say.
#pragma once

#include "transform/program.hpp"
#include "transform/steps/selection.hpp"

namespace loopnest::inline transform::polyhedral {

inline constexpr std::size_t max_loop_depth = 64;

// Returns the ids of the loops that it made. Throws Error, with a path inside the step, if the step has no meaning
// here.
std::vector<std::string> apply_step(const TransformStep& step, const Program& program, Schedule& schedule);

// False for a step that only renames or regroups, after which every instance runs when it did before.
bool can_reorder(const TransformStep& step);

// The part of apply_step for those that change only the tree.
std::vector<std::string> regroup(const TransformStep& step, const std::vector<TreePlace>& loops, Schedule& schedule);

}  // namespace loopnest::inline transform::polyhedral
