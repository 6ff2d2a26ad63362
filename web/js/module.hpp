// Each WebAssembly module is bindings.cpp and one file, NAME_module.cpp, that defines this.
#pragma once

#include "api/task.hpp"

namespace loopnest::inline js {

TaskTable module_tasks();

}  // namespace loopnest::inline js
