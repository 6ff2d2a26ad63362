// The module that every request goes to first. It knows which module has each of the tasks that it lacks.
#include "base/message.hpp"
#include "module.hpp"

namespace loopnest::inline js {
namespace {

// modules.mjs looks for this code.
[[noreturn]] void needs(const char* module) {
  fail("module_unavailable",
       "Could not load loopnest-{module}.wasm, which this needs. Check the connection and try again.",
       {{"module", module}});
}

std::unique_ptr<TaskJob> in_files(const Field& /*request*/, unsigned /*threads*/) { needs("files"); }
std::unique_ptr<TaskJob> in_npu(const Field& /*request*/, unsigned /*threads*/) { needs("npu"); }
std::unique_ptr<TaskJob> in_study(const Field& /*request*/, unsigned /*threads*/) { needs("study"); }
std::unique_ptr<TaskJob> in_transform(const Field& /*request*/, unsigned /*threads*/) { needs("transform"); }

}  // namespace

TaskTable module_tasks() {
  TaskTable tasks = mapping_tasks();
  for (const char* name : {"network", "sweep", "tune", "traffic"}) tasks.push_back({name, in_study});
  for (const char* name : {"matmul", "matmul_sweep", "matmul_network", "axes"}) tasks.push_back({name, in_npu});
  tasks.insert(tasks.end(), {{"import", in_files}, {"export", in_files}, {"transform", in_transform}});
  return tasks;
}

}  // namespace loopnest::inline js
