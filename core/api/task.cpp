#include "api/task.hpp"

#include "api/codec.hpp"
#include "api/core_task.hpp"
#include "api/finished_task.hpp"
#include "api/transform_codec.hpp"
#include "transform/bridge.hpp"

namespace loopnest::inline api {
namespace {

std::unique_ptr<TaskJob> start_evaluate(const Field& request, unsigned /*threads*/) {
  const auto [workload, arch, mapping] = decode_evaluate_request(request);
  return std::make_unique<FinishedTask>(encode(evaluate(workload, arch, mapping), workload, arch, versioned()));
}

std::unique_ptr<TaskJob> start_schedule(const Field& request, unsigned /*threads*/) {
  const auto [workload, arch, mapping] = decode_evaluate_request(request);
  validate(mapping, workload, arch);
  const TransformRequest code = mapping_as_code(workload, arch, mapping);
  return std::make_unique<FinishedTask>(versioned().set("source", code.source).set("steps", encode(code.steps)));
}

}  // namespace

TaskTable mapping_tasks() {
  return {{"evaluate", start_evaluate},
          {"search", start_job<SearchJob, decode_search_request>},
          {"compare", start_job<CompareJob, decode_compare_request>},
          {"pareto", start_job<ParetoJob, decode_search_request>},
          {"grade", start_job<GradeJob, decode_grade_request>},
          {"schedule", start_schedule}};
}

}  // namespace loopnest::inline api
