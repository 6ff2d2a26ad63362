// What each step does to a schedule. Whether that is legal is for dependences.hpp to say.
#pragma once

#include "transform/program.hpp"

namespace loopnest::inline transform::polyhedral {

inline constexpr std::size_t max_loop_depth = 64;

// Returns the ids of the loops that it made. Throws Error, with a path inside the step, if the step has no meaning
// here.
std::vector<std::string> apply_step(const TransformStep& step, const Program& program, Schedule& schedule);

// False for a step that only renames or regroups, after which every instance runs when it did before.
bool can_reorder(const TransformStep& step);

}  // namespace loopnest::inline transform::polyhedral
