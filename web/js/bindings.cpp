// A module of tasks for JavaScript: text in, text out. loopnest-core.d.mts gives the types.
#include <emscripten/bind.h>

#include <string>

#include "api/run.hpp"
#include "module.hpp"

namespace loopnest::inline js {
namespace {

const TaskTable& tasks() {
  static const TaskTable table = module_tasks();
  return table;
}

std::string run_request(const std::string& request) { return run(tasks(), request); }
std::unique_ptr<RequestJob> start_job(const std::string& request) { return start(tasks(), request); }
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
