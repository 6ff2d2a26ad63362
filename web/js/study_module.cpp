// Networks, and the hardware that suits them.
#include "api/task.hpp"
#include "module.hpp"

namespace loopnest::inline js {

TaskTable module_tasks() { return study_tasks(); }

}  // namespace loopnest::inline js
