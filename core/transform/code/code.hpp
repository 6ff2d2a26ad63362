// C from a schedule, by way of isl's AST.
#pragma once

#include <string>
#include <vector>

#include "transform/program.hpp"

namespace loopnest::inline transform::polyhedral {

// Statements that can stand in place of the kernel's loop nest, inside its function. `tree` and `nodes` are the
// schedule in its other forms; the loop ids in `nodes` name the loops' variables. Throws isl's exceptions.
std::string c_code(const Kernel& kernel, const Program& program, const Schedule& schedule, const isl::schedule& tree,
                   const std::vector<ScheduleNode>& nodes);

}  // namespace loopnest::inline transform::polyhedral
