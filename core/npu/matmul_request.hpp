// The questions about matrix multiplies on a chip, and their answers. matmul_jobs.hpp does the work.
#pragma once

#include <optional>

#include "catalog/network.hpp"
#include "npu/matmul.hpp"

namespace loopnest::inline npu {

inline constexpr std::size_t max_matmul_points = 1000;

struct MatmulRequest {
  Chip chip;
  MatmulTypes types;
  Workload workload;
  std::optional<MatmulPlan> plan;  // made by hand
  bool operator==(const MatmulRequest&) const = default;
};

struct BestPlan {
  PlanScore score;
  bool optimal = true;  // proven; only a chip with vast buffers can leave it not so
  bool operator==(const BestPlan&) const = default;
};

struct MatmulResult {
  GemmShape shape;
  PlanScore score;  // of the request's plan, or else of the best
  BestPlan best;
  MatmulRoofline roofline;
  std::vector<Message> notes;  // that the times are a model's, and that a convolution ran by im2col
  bool operator==(const MatmulResult&) const = default;
};

// Time against M.
struct MatmulSweepRequest {
  MatmulRequest matmul;
  // By default at most 260 values, from 1 to twice the workload's M or more: its own, and pairs on both sides of a
  // tile's edge, so that the steps are sharp.
  std::vector<Count> m;
  bool operator==(const MatmulSweepRequest&) const = default;
};

struct MatmulSweepPoint {
  Count m = 1;
  BestPlan best;
  std::optional<PlanScore> held;  // the request's plan, as near as this M allows
  double roofline_seconds = 0;
  bool operator==(const MatmulSweepPoint&) const = default;
};

// The point for a shape whose best plan is known.
MatmulSweepPoint sweep_point(const MatmulRequest& request, const GemmShape& shape, BestPlan best);

struct MatmulSweepResult {
  std::vector<MatmulSweepPoint> points;  // those that are finished, from the first
  bool operator==(const MatmulSweepResult&) const = default;
};

struct MatmulNetworkRequest {
  Chip chip;
  MatmulTypes types;
  Network network;
  bool operator==(const MatmulNetworkRequest&) const = default;
};

// Of one run of a layer.
struct MatmulLayer {
  GemmShape shape;
  MatmulPlan plan;  // score_plan() gives the rest
  MatmulSeconds seconds;
  bool optimal = true;
  std::optional<Message> error;  // in place of the others
  bool operator==(const MatmulLayer&) const = default;
};

struct MatmulNetworkResult {
  std::vector<MatmulLayer> layers;  // those that are finished, from the first
  // Over the layers with a plan, each as often as its count.
  double flops = 0;
  double seconds = 0;
  std::array<double, 3> seconds_by_bound{};  // of the layers that each MatmulBound limits
  double utilization = 0;
  Count failed = 0;
  std::vector<Message> notes;
  bool operator==(const MatmulNetworkResult&) const = default;
};

}  // namespace loopnest::inline npu
