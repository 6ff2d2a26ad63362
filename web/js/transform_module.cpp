// Loop transformations, which need isl.
#include "api/task.hpp"
#include "module.hpp"

namespace loopnest::inline js {

TaskTable module_tasks() { return transform_tasks(); }

}  // namespace loopnest::inline js
