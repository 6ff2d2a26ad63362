#include "api/transform_tasks.hpp"

#include "api/core_task.hpp"
#include "api/transform_codec.hpp"
#include "transform/transform.hpp"

namespace loopnest::inline api {
namespace {

// Not start_job, which would pass the threads as the job's limit on operations.
std::unique_ptr<TaskJob> start_transform(const Field& request, unsigned /*threads*/) {
  return std::make_unique<CoreTask<TransformJob, TransformRequest>>(decode_transform_request(request));
}

}  // namespace

TaskTable transform_tasks() { return {{"transform", start_transform}}; }

}  // namespace loopnest::inline api
