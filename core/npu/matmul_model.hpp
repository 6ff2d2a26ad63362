// The terms of the model for one shape, in one chip's units. Scoring puts them together, and the planner bounds them.
#pragma once

#include <algorithm>

#include "npu/matmul.hpp"

namespace loopnest::inline npu {

struct MatmulModel {
  MatmulModel(const Chip& on, const MatmulTypes& types, const GemmShape& gemm);

  [[nodiscard]] Count rounded(Count size) const { return ceil_div(size, chip.fractal) * chip.fractal; }
  [[nodiscard]] Count depth(Count split_k) const { return rounded(ceil_div(shape.k, split_k)); }
  [[nodiscard]] bool has_empty_slice(Count split_k) const { return ceil_div(shape.k, depth(split_k)) != split_k; }
  [[nodiscard]] Count tasks(Count tm, Count tn, Count split_k) const {
    return shape.g * ceil_div(shape.m, tm) * ceil_div(shape.n, tn) * split_k;
  }
  // The part of the cores that work, and so of the bandwidths that they get.
  [[nodiscard]] double share(Count tasks) const;

  [[nodiscard]] std::array<BufferUse, 4> buffers(const MatmulPlan& plan) const;
  [[nodiscard]] std::array<TileMove, 2> moves(const MatmulPlan& plan) const;
  // Of A and of B: each is read once for every tile across the other.
  [[nodiscard]] std::array<double, 2> read_bytes(Count tm, Count tn) const;
  [[nodiscard]] double partial_bytes(Count split_k) const;
  [[nodiscard]] double write_bytes(Count split_k) const;

  [[nodiscard]] double task_seconds(Count tm, Count tn, Count depth) const;
  // For moves like those of this plan, with these many in all on each core.
  [[nodiscard]] double l2_seconds(const MatmulPlan& plan, double share, double rounds) const;
  [[nodiscard]] double gm_seconds(double share) const { return gm_bytes / (chip.bw_gm * share); }
  [[nodiscard]] double reduce_seconds(Count split_k) const;

  const Chip& chip;
  GemmShape shape;
  double a;  // bytes an element
  double b;
  double c;
  double core_flops;  // a second
  double gm_bytes;    // the same for every plan
};

inline MatmulSeconds with_total(MatmulSeconds seconds) {
  seconds.total = std::max({seconds.cube, seconds.l2, seconds.gm}) + seconds.reduce;
  return seconds;
}

}  // namespace loopnest::inline npu
