// A module of tasks for JavaScript: text in, text out. loopnest-core.d.mts gives the types.
// It is compiled once for each module, with LOOPNEST_MODULE_TASKS naming the function that lists its tasks.
#include <emscripten/bind.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>

#include "api/run.hpp"
#include "api/task.hpp"
#include "base/message.hpp"

namespace loopnest::inline js {
namespace {

// modules.mjs looks for this code.
[[noreturn]] void needs(const char* module) {
  fail("module_unavailable",
       "Could not load loopnest-{module}.wasm, which this needs. Check the connection and try again.",
       {{"module", module}});
}

std::unique_ptr<TaskJob> in_files(const Field& /*request*/, unsigned /*threads*/) { needs("files"); }
std::unique_ptr<TaskJob> in_reader(const Field& request, unsigned /*threads*/) {
  const auto is_model = [](const Field& file) { return file.is_object() && file.find("onnx"); };
  const std::optional<Field> files = request.find("files");
  needs(files && files->is_list() && std::ranges::any_of(files->items(), is_model) ? "onnx" : "files");
}
std::unique_ptr<TaskJob> in_npu(const Field& /*request*/, unsigned /*threads*/) { needs("npu"); }
std::unique_ptr<TaskJob> in_study(const Field& /*request*/, unsigned /*threads*/) { needs("study"); }
std::unique_ptr<TaskJob> in_transform(const Field& /*request*/, unsigned /*threads*/) { needs("transform"); }

// The module that every request goes to first. It knows which module has each of the tasks that it lacks.
[[maybe_unused]] TaskTable core_tasks() {
  TaskTable tasks = mapping_tasks();
  for (const char* name : {"network", "sweep", "tune", "traffic", "chain", "chain_traffic"})
    tasks.push_back({name, in_study});
  for (const char* name : {"matmul", "matmul_sweep", "matmul_network", "axes"}) tasks.push_back({name, in_npu});
  tasks.insert(
      tasks.end(),
      {{"import", in_reader}, {"import_machine", in_files}, {"export", in_files}, {"transform", in_transform}});
  return tasks;
}

const TaskTable& tasks() {
  static const TaskTable table = LOOPNEST_MODULE_TASKS();
  return table;
}

// JSON holds no NUL, which the conversion of a std::string would look for in a pass of its own.
emscripten::val run_request(const std::string& request) {
  return emscripten::val::u8string(run(tasks(), request).c_str());
}
std::unique_ptr<RequestJob> start_job(const std::string& request) {
  return std::make_unique<RequestJob>(tasks(), request);
}
bool advance_slice(RequestJob& job) { return job.advance(slice_work); }

}  // namespace

EMSCRIPTEN_BINDINGS(core) {
  emscripten::function("run", &run_request);
  emscripten::class_<RequestJob>("Job")
      .constructor(&start_job)
      .function("advance", &advance_slice)
      .function("progress", &RequestJob::progress)
      .function("json", &RequestJob::result);
}

}  // namespace loopnest::inline js
