// Matrix multiplies and vector kernels on a real chip.
#include "api/task.hpp"
#include "module.hpp"

namespace loopnest::inline js {

TaskTable module_tasks() { return npu_tasks(); }

}  // namespace loopnest::inline js
