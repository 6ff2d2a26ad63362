#include "npu/matmul_request.hpp"

#include <utility>

namespace loopnest::inline npu {

MatmulSweepPoint sweep_point(const MatmulRequest& request, const GemmShape& shape, BestPlan best) {
  const auto& [chip, types, workload, plan] = request;
  MatmulSweepPoint point{
      .m = shape.m, .best = std::move(best), .roofline_seconds = matmul_roofline(chip, types, shape).seconds};
  if (plan) point.held = score_plan(chip, types, shape, nearest_plan(chip, shape, *plan));
  return point;
}

}  // namespace loopnest::inline npu
