#include "api/npu_tasks.hpp"

#include "api/axes_codec.hpp"
#include "api/core_task.hpp"
#include "api/finished_task.hpp"
#include "api/matmul_codec.hpp"
#include "npu/matmul_jobs.hpp"

namespace loopnest::inline api {
namespace {

std::unique_ptr<TaskJob> start_matmul(const Field& field, unsigned /*threads*/) {
  const MatmulRequest request = decode_matmul_request(field);
  return std::make_unique<FinishedTask>(encode(plan_matmul(request), request));
}

std::unique_ptr<TaskJob> start_axes(const Field& request, unsigned /*threads*/) {
  return std::make_unique<FinishedTask>(encode(choose_axes(decode_axes_request(request))));
}

}  // namespace

TaskTable npu_tasks() {
  return {{"matmul", start_matmul},
          {"matmul_sweep", start_job<MatmulSweepJob, decode_matmul_sweep_request>},
          {"matmul_network", start_job<MatmulNetworkJob, decode_matmul_network_request>},
          {"axes", start_axes}};
}

}  // namespace loopnest::inline api
