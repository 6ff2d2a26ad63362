#include "npu/matmul_jobs.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "npu/planner.hpp"

namespace loopnest::inline npu {
namespace {

Count work_of(const Planning& planning) { return 500 + (10 * planning.bounds); }

std::vector<Message> notes(bool convolutions) {
  std::vector<Message> all{
      message("matmul_is_a_model", "These times come from a model, and were not measured on hardware")};
  if (convolutions) {
    all.push_back(message("matmul_im2col",
                          "A convolution runs as the GEMM of its copied windows (im2col); the copying is not counted"));
  }
  return all;
}

Count largest_m(const GemmShape& shape) { return std::min(max_size, max_macs / (shape.g * shape.n * shape.k)); }

std::vector<Count> usual_ms(const GemmShape& shape, Count fractal) {
  constexpr Count edges = 128;
  constexpr Count least_reach = 64;  // in fractals
  const Count reach = std::min(std::max(2 * shape.m, least_reach * fractal), largest_m(shape));
  Count stride = fractal;
  while (stride * edges < reach) stride *= 2;
  std::vector<Count> ms{1, shape.m, reach};
  for (Count edge = stride; edge < reach; edge += stride) ms.insert(ms.end(), {edge, edge + 1});
  sort_unique(ms);
  return ms;
}

}  // namespace

MatmulSweepPoint sweep_point(const MatmulRequest& request, const GemmShape& shape, BestPlan best) {
  const auto& [chip, types, workload, plan] = request;
  MatmulSweepPoint point{
      .m = shape.m, .best = std::move(best), .roofline_seconds = matmul_roofline(chip, types, shape).seconds};
  if (plan) point.held = score_plan(chip, types, shape, nearest_plan(chip, shape, *plan));
  return point;
}

MatmulResult plan_matmul(const MatmulRequest& request) {
  const auto& [chip, types, workload, plan] = request;
  MatmulResult result{.shape = gemm_shape(workload), .notes = notes(workload.kind == WorkloadKind::conv)};
  result.best = find_best_plan(chip, types, result.shape).best;
  result.score = plan ? score_plan(chip, types, result.shape, *plan) : result.best.score;
  result.roofline = matmul_roofline(chip, types, result.shape);
  return result;
}

MatmulSweepJob::MatmulSweepJob(MatmulSweepRequest request)
    : request_(std::move(request)), shape_(gemm_shape(request_.matmul.workload)) {
  if (request_.m.empty()) request_.m = usual_ms(shape_, request_.matmul.chip.fractal);
  for (std::size_t at = 0; at < request_.m.size(); ++at) {
    if (request_.m[at] >= 1 && request_.m[at] <= largest_m(shape_)) continue;
    fail("sweep_m_out_of_range", "M is {value}; with these other sizes it must be between 1 and {max}",
         {{"value", request_.m[at]}, {"max", largest_m(shape_)}}, item_path("m", at));
  }
}

bool MatmulSweepJob::advance(Count work) {
  const auto& [chip, types, workload, plan] = request_.matmul;
  while (work > 0 && result_.points.size() < request_.m.size()) {
    shape_.m = request_.m[result_.points.size()];
    Planning planning = find_best_plan(chip, types, shape_);
    work -= work_of(planning);
    result_.points.push_back(sweep_point(request_.matmul, shape_, std::move(planning.best)));
  }
  return result_.points.size() == request_.m.size();
}

double MatmulSweepJob::progress() const {
  return static_cast<double>(result_.points.size()) / static_cast<double>(request_.m.size());
}

MatmulNetworkJob::MatmulNetworkJob(MatmulNetworkRequest request) : request_(std::move(request)) {
  find_best_plan(request_.chip, request_.types, {});  // a chip that is too small fails the request, not each layer
  const auto is_conv = [](const Layer& layer) { return layer.workload.kind == WorkloadKind::conv; };
  result_.notes = notes(std::ranges::any_of(request_.network.layers(), is_conv));
  const auto has_elements = [](const Layer& layer) { return layer.workload.elements != Elements{}; };
  if (std::ranges::any_of(request_.network.layers(), has_elements)) {
    result_.notes.push_back(
        message("matmul_elements_ignored",
                "The layers' bits and density are ignored here: every layer is dense, and has the chosen data types"));
  }
}

void MatmulNetworkJob::add(const Layer& layer, Count& work) {
  GemmShape shape;
  if (std::optional<Message> error = refusal_of([&] { shape = gemm_shape(layer.workload); })) {
    result_.layers.push_back({.error = std::move(error)});
    ++result_.failed;
    return;
  }
  const MatmulTypes types = layer_types(request_.types, layer.workload);
  const auto [first, fresh] = first_layers_.try_emplace({shape, types.b}, result_.layers.size());
  if (fresh) {
    const Planning planning = find_best_plan(request_.chip, types, shape);
    work -= work_of(planning);
    result_.layers.push_back({shape, planning.best.score.plan, planning.best.score.seconds, planning.best.optimal});
  } else {
    result_.layers.push_back(result_.layers[first->second]);
  }
  const MatmulSeconds& seconds = result_.layers.back().seconds;
  result_.flops += real(layer.count) * shape.flops();
  result_.seconds += real(layer.count) * seconds.total;
  result_.seconds_by_bound[static_cast<std::size_t>(seconds.bound())] += real(layer.count) * seconds.total;
  seconds_at_peak_ += real(layer.count) * shape.flops() / matmul_roofline(request_.chip, types, shape).peak_flops;
  result_.utilization = seconds_at_peak_ / result_.seconds;
}

bool MatmulNetworkJob::advance(Count work) {
  const std::vector<Layer>& layers = request_.network.layers();
  while (work > 0 && result_.layers.size() < layers.size()) add(layers[result_.layers.size()], work);
  return result_.layers.size() == layers.size();
}

double MatmulNetworkJob::progress() const {
  return static_cast<double>(result_.layers.size()) /
         static_cast<double>(std::max<std::size_t>(request_.network.layers().size(), 1));
}

}  // namespace loopnest::inline npu
