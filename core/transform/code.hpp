// C from a schedule, by way of isl's AST.
#pragma once

#include <string>
#include <vector>

#include "transform/isl_values.hpp"
#include "transform/kernel.hpp"
#include "transform/request.hpp"

namespace loopnest::polyhedral {

// Statements that can stand in place of the kernel's loop nest, inside its function. `nodes` is the same tree as
// `schedule`, in which no two instances tie; its loop ids name the loops' variables. Throws isl's exceptions.
std::string c_code(const Kernel& kernel, const isl::schedule& schedule, const std::vector<ScheduleNode>& nodes);

}  // namespace loopnest::polyhedral
