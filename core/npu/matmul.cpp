#include "npu/matmul.hpp"

#include "npu/matmul_model.hpp"

namespace loopnest::inline npu {
namespace {

void check_plan(const MatmulModel& model, const MatmulPlan& plan) {
  const MatmulPlan nearest = nearest_plan(model.chip, model.shape, plan);
  const auto check_side = [&](const std::string& name, Count value, Count near, Count size) {
    if (value == near) return;
    fail("plan_tile", "{field} is {value}; it must be a multiple of {fractal} up to {max}, such as {nearest}",
         {{"field", name},
          {"value", value},
          {"fractal", model.chip.fractal},
          {"max", model.rounded(size)},
          {"nearest", near}},
         "plan." + name);
  };
  check_side("tm", plan.tm, nearest.tm, model.shape.m);
  check_side("tn", plan.tn, nearest.tn, model.shape.n);
  check_side("tk", plan.tk, nearest.tk, model.shape.k);
  if (plan.split_k == nearest.split_k) return;
  if (plan.split_k < 1 || plan.split_k > model.chip.aic_num) {
    fail("plan_split", "split_k is {value}; it must be between 1 and the {max} cores",
         {{"value", plan.split_k}, {"max", model.chip.aic_num}}, "plan.split_k");
  }
  fail("plan_empty_slice", "split_k is {value}, but slices {depth} deep cover K in {nearest}; use that",
       {{"value", plan.split_k}, {"depth", model.depth(plan.split_k)}, {"nearest", nearest.split_k}}, "plan.split_k");
}

// The sides that take room in the buffer and are not yet at their least.
std::string sides_to_shrink(std::string_view buffer, const MatmulPlan& plan, Count fractal) {
  if (buffer == "L1" && plan.tk > fractal) return "tk";
  if (buffer == "L0A") return "tm";
  if (buffer == "L0B") return "tn";
  if ((plan.tm > fractal) == (plan.tn > fractal)) return buffer == "L1" ? "tm + tn" : "tm × tn";
  return plan.tm > fractal ? "tm" : "tn";
}

std::vector<Message> overflows(const PlanScore& score, Count fractal) {
  std::vector<Message> problems;
  for (const BufferUse& buffer : score.buffers) {
    if (buffer.fits()) continue;
    MessageArgs args = buffer.overflow_args();
    args.emplace_back("tiles", sides_to_shrink(buffer.name, score.plan, fractal));
    problems.push_back(
        message("plan_overflow",
                "The tiles need {needed:bytes} of {buffer}, {excess:bytes} more than its {bytes:bytes}; shrink {tiles}",
                std::move(args), "plan"));
  }
  return problems;
}

}  // namespace

double GemmShape::flops() const { return 2 * real(g * m * n * k); }

GemmShape gemm_shape(const Workload& workload) {
  if (workload.kind == WorkloadKind::conv) return gemm_shape(im2col(workload));
  if (workload.kind != WorkloadKind::gemm) {
    fail("matmul_needs_gemm", "The cube cores run a GEMM or a convolution; write this statement as one", {},
         "workload.kind");
  }
  const auto size = [&](std::string_view name) {
    const std::optional<Dim> dim = workload.find_dim(name);
    return dim ? workload.dims[*dim].size : 1;
  };
  return {size("G"), size("M"), size("N"), size("K")};
}

MessageArgs BufferUse::overflow_args() const {
  return {
      {"needed", bytes()}, {"buffer", std::string(name)}, {"bytes", capacity}, {"excess", bytes() - real(capacity)}};
}

MatmulBound MatmulSeconds::bound() const {
  if (cube >= l2 && cube >= gm) return MatmulBound::cube;
  return l2 >= gm ? MatmulBound::l2 : MatmulBound::gm;
}

MatmulPlan nearest_plan(const Chip& chip, const GemmShape& shape, MatmulPlan plan) {
  const MatmulModel model(chip, {}, shape);
  const auto side = [&](Count value, Count size) {
    const Count within = std::clamp(value, chip.fractal, model.rounded(size));
    return (within + (chip.fractal / 2)) / chip.fractal * chip.fractal;
  };
  const Count slices = ceil_div(shape.k, model.depth(std::clamp<Count>(plan.split_k, 1, chip.aic_num)));
  return {side(plan.tm, shape.m), side(plan.tn, shape.n), side(plan.tk, shape.k), slices};
}

PlanScore score_plan(const Chip& chip, const MatmulTypes& types, const GemmShape& shape, const MatmulPlan& plan) {
  const MatmulModel model(chip, types, shape);
  check_plan(model, plan);
  const auto [tm, tn, tk, split_k] = plan;
  const std::array<double, 2> reads = model.read_bytes(tm, tn);
  PlanScore score{.plan = plan,
                  .buffers = model.buffers(plan),
                  .moves = model.moves(plan),
                  .depth = model.depth(split_k),
                  .tiles_m = ceil_div(shape.m, tm),
                  .tiles_n = ceil_div(shape.n, tn),
                  .tasks = model.tasks(tm, tn, split_k),
                  .l2_read_bytes = reads[0] + reads[1],
                  .l2_write_bytes = model.write_bytes(split_k),
                  .gm_bytes = model.gm_bytes};
  score.waves = ceil_div(score.tasks, chip.aic_num);
  score.last_wave = score.tasks - ((score.waves - 1) * chip.aic_num);
  const double share = model.share(score.tasks);
  score.seconds = with_total({.cube = real(score.waves) * model.task_seconds(tm, tn, score.depth),
                              .l2 = model.l2_seconds(plan, share, real(score.waves) * real(ceil_div(score.depth, tk))),
                              .gm = model.gm_seconds(share),
                              .reduce = model.reduce_seconds(split_k)});
  score.flops_per_second = shape.flops() / score.seconds.total;
  score.utilization = score.flops_per_second / (model.core_flops * real(chip.aic_num));
  score.problems = overflows(score, chip.fractal);
  score.warnings = broken_rules(chip, score);
  return score;
}

MatmulRoofline matmul_roofline(const Chip& chip, const MatmulTypes& types, const GemmShape& shape) {
  const MatmulModel model(chip, types, shape);
  const std::array<double, 2> operands = model.read_bytes(shape.m, shape.n);
  const double peak = model.core_flops * real(chip.aic_num);
  const double bytes = operands[0] + operands[1] + model.write_bytes(1);
  return {.peak_flops = peak,
          .ridge = peak / chip.bw_gm,
          .bytes = bytes,
          .intensity = shape.flops() / bytes,
          .seconds = std::max(shape.flops() / peak, bytes / chip.bw_gm)};
}

}  // namespace loopnest::inline npu
