// C from a schedule, by way of isl's AST.
#pragma once

#include <string>

#include "transform/program.hpp"

namespace loopnest::inline transform::polyhedral {

// Statements that can stand in place of the kernel's loop nest, inside its function. `tree` is the schedule in
// isl's form, and the loops' ids name their variables. Throws isl's exceptions.
std::string c_code(const Kernel& kernel, const Program& program, const Schedule& schedule, const isl::schedule& tree,
                   const Carriers& carriers);

}  // namespace loopnest::inline transform::polyhedral
