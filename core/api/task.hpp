// What a request's "task" can name. Each program assembles its own table, and so links only the tasks that it offers.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/job.hpp"
#include "document/field.hpp"

namespace loopnest::inline api {

class TaskJob : public Job {
 public:
  // One line of JSON: the result or, before the job is done, the best so far.
  [[nodiscard]] virtual std::string result() const = 0;
};

struct Task {
  std::string_view name;
  // Throws Error on bad input.
  std::unique_ptr<TaskJob> (*start)(const Field& request, unsigned threads);
};

using TaskTable = std::vector<Task>;

// evaluate, search, compare, pareto, grade and schedule.
TaskTable mapping_tasks();
// network, sweep, tune and traffic.
TaskTable study_tasks();
// matmul, matmul_sweep, matmul_network and axes.
TaskTable npu_tasks();
// import, import_machine and export. They need a CSV, INI or YAML library, so a browser loads them on first use.
TaskTable file_tasks();
// import, of ONNX files alone, which need a far larger library.
TaskTable onnx_tasks();
// transform. The same goes for isl.
TaskTable transform_tasks();

// Every task, for a program that is not downloaded.
TaskTable all_tasks();

// The JSON Schema of all their requests.
Json request_schema();

}  // namespace loopnest::inline api
