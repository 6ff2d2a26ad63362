// Other tools' files, which need yaml-cpp and libcsv.
#include "api/task.hpp"
#include "module.hpp"

namespace loopnest::inline js {

TaskTable module_tasks() { return file_tasks(); }

}  // namespace loopnest::inline js
