#include "npu/matmul_model.hpp"

#include <cmath>

namespace loopnest::inline npu {
namespace {

// The smaller operand stays in half of L2, and the larger passes once for each such part of it.
double bytes_through_gm(const MatmulModel& model) {
  const auto [g, m, n, k] = model.shape;
  const double a = real(m) * real(k) * model.a;
  const double b = real(k) * real(n) * model.b;
  const double held = std::min(a, b);
  const double passes = std::ceil(held / (real(model.chip.l2_bytes) / 2));
  return real(g) * (held + (std::max(a, b) * passes) + (real(m) * real(n) * model.c));
}

}  // namespace

MatmulModel::MatmulModel(const Chip& on, const MatmulTypes& types, const GemmShape& gemm)
    : chip(on),
      shape(gemm),
      a(dtype_bytes(types.a)),
      b(dtype_bytes(types.b)),
      c(dtype_bytes(types.c)),
      core_flops(on.q_cube(types.a, types.b)),
      gm_bytes(bytes_through_gm(*this)) {}

double MatmulModel::share(Count tasks) const { return real(std::min(tasks, chip.aic_num)) / real(chip.aic_num); }

std::array<BufferUse, 4> MatmulModel::buffers(const MatmulPlan& plan) const {
  // Both halves of a double buffer, for each step along K.
  const double of_a = 2 * real(plan.tm) * a;
  const double of_b = 2 * real(plan.tn) * b;
  return {{{"L1", {of_a * real(plan.tk), of_b * real(plan.tk), 0}, chip.l1_bytes},
           {"L0A", {of_a * real(chip.fractal), 0, 0}, chip.l0a_bytes},
           {"L0B", {0, of_b * real(chip.fractal), 0}, chip.l0b_bytes},
           {"L0C", {0, 0, accumulator_bytes * real(plan.tm) * real(plan.tn)}, chip.l0c_bytes}}};
}

std::array<TileMove, 2> MatmulModel::moves(const MatmulPlan& plan) const {
  const auto move = [&](Count rows, double row_bytes) {
    const double efficiency =
        std::min({1.0, real(rows) * row_bytes / real(chip.min_tile_size), row_bytes / real(chip.dvalue_hw_min)});
    return TileMove{rows, row_bytes, efficiency};
  };
  const Count k = std::min({plan.tk, depth(plan.split_k), shape.k});
  return {move(std::min(plan.tm, shape.m), real(k) * a), move(k, real(std::min(plan.tn, shape.n)) * b)};
}

std::array<double, 2> MatmulModel::read_bytes(Count tm, Count tn) const {
  const auto [g, m, n, k] = shape;
  return {real(g * m * k) * a * real(ceil_div(n, tn)), real(g * k * n) * b * real(ceil_div(m, tm))};
}

double MatmulModel::partial_bytes(Count split_k) const {
  return split_k > 1 ? accumulator_bytes * real(split_k) * real(shape.g * shape.m * shape.n) : 0;
}

double MatmulModel::write_bytes(Count split_k) const {
  return split_k > 1 ? partial_bytes(split_k) : real(shape.g * shape.m * shape.n) * c;
}

double MatmulModel::task_seconds(Count tm, Count tn, Count depth) const {
  return 2 * real(tm) * real(tn) * real(depth) / core_flops;
}

double MatmulModel::l2_seconds(const MatmulPlan& plan, double share, double rounds) const {
  const std::array<TileMove, 2> move = moves(plan);
  const std::array<double, 2> bytes = read_bytes(plan.tm, plan.tn);
  const double reads = (bytes[0] / move[0].efficiency) + (bytes[1] / move[1].efficiency);
  return (std::max(reads, write_bytes(plan.split_k)) / (chip.bw_l2 * share)) + (chip.t_cmd_seconds() * 2 * rounds);
}

double MatmulModel::reduce_seconds(Count split_k) const {
  const double partial = partial_bytes(split_k);
  return std::max(partial / accumulator_bytes / chip.aiv_elem_rate(Dtype::fp32), partial / chip.bw_l2);
}

}  // namespace loopnest::inline npu
