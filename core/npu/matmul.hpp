// What a plan for a matrix multiply costs on a chip. docs/npu.md states the model, which is not a measurement.
// All of this is quick enough to call while drawing; planner.hpp finds the best plan.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/count.hpp"
#include "base/fields.hpp"
#include "base/message.hpp"
#include "model/workload.hpp"
#include "npu/chip.hpp"
#include "npu/dtype.hpp"

namespace loopnest::inline npu {

// One task computes a tm × tn tile of C over one of split_k slices of K, taking tk of it at a time.
struct MatmulPlan {
  Count tm = 16;
  Count tn = 16;
  Count tk = 16;
  Count split_k = 1;
  bool operator==(const MatmulPlan&) const = default;
};

void list_fields(MatmulPlan& plan, auto& field) {
  field("tm", plan.tm, {.required = true, .range = any_size_checked_later});
  field("tn", plan.tn, {.required = true, .range = any_size_checked_later});
  field("tk", plan.tk, {.required = true, .range = any_size_checked_later});
  field("split_k", plan.split_k, {.range = any_size_checked_later});
}

struct MatmulTypes {
  Dtype a = Dtype::bf16;
  Dtype b = Dtype::bf16;
  Dtype c = Dtype::bf16;
  bool operator==(const MatmulTypes&) const = default;
};

// In a layer that has no weights, B is an activation as A is.
inline MatmulTypes layer_types(MatmulTypes types, const Workload& layer) {
  if (layer.weightless) types.b = types.a;
  return types;
}

void list_fields(MatmulTypes& types, auto& field) {
  field("A", types.a);
  field("B", types.b);
  field("C", types.c);
}

// C[g,m,n] += A[g,m,k] * B[g,k,n]
struct GemmShape {
  Count g = 1;
  Count m = 1;
  Count n = 1;
  Count k = 1;
  [[nodiscard]] double flops() const;
  auto operator<=>(const GemmShape&) const = default;
};

// A GEMM's own, or a convolution's by im2col. Throws Error for any other statement.
GemmShape gemm_shape(const Workload& workload);

enum class MatmulBound : std::uint8_t { cube, l2, gm };
inline constexpr std::array<std::string_view, 3> matmul_bound_names{"cube", "l2", "gm"};

struct MatmulSeconds {
  double cube = 0;
  double l2 = 0;
  double gm = 0;
  double reduce = 0;
  double total = 0;  // the largest of the first three, and then the reduction
  [[nodiscard]] MatmulBound bound() const;
  bool operator==(const MatmulSeconds&) const = default;
};

// One core's buffer. Bytes are floats, since fp4 takes half of one.
struct BufferUse {
  std::string_view name;            // "L1", "L0A", "L0B", "L0C"
  std::array<double, 3> tensors{};  // the bytes of A, B and C, double buffering included
  Count capacity = 0;
  [[nodiscard]] double bytes() const { return tensors[0] + tensors[1] + tensors[2]; }
  [[nodiscard]] bool fits() const { return bytes() <= real(capacity); }
  // `needed`, `buffer`, `bytes` and `excess`, for a message that it does not.
  [[nodiscard]] MessageArgs overflow_args() const;
  bool operator==(const BufferUse&) const = default;
};

// One transfer of an operand's tile into L1.
struct TileMove {
  Count rows = 1;
  double row_bytes = 0;
  double efficiency = 1;
  bool operator==(const TileMove&) const = default;
};

struct PlanScore {
  MatmulPlan plan;
  std::array<BufferUse, 4> buffers;
  std::array<TileMove, 2> moves;  // of A and of B
  Count depth = 0;                // of one slice of K
  Count tiles_m = 1;
  Count tiles_n = 1;
  Count tasks = 1;
  Count waves = 1;
  Count last_wave = 1;       // the cores that are busy in it
  double l2_read_bytes = 0;  // as moved, before their efficiency
  double l2_write_bytes = 0;
  double gm_bytes = 0;
  MatmulSeconds seconds;
  double flops_per_second = 0;
  double utilization = 0;         // that, over the peak for these types
  std::vector<Message> problems;  // why it does not fit
  std::vector<Message> warnings;  // the rules of thumb that it breaks
  [[nodiscard]] bool fits() const { return problems.empty(); }
  bool operator==(const PlanScore&) const = default;
};

// A plan that overflows a buffer is still scored. One that is no plan for this shape is an Error at "plan.tm" or so.
PlanScore score_plan(const Chip& chip, const MatmulTypes& types, const GemmShape& shape, const MatmulPlan& plan);

// The closest that is a plan for this shape, for carrying one over to another shape or chip. It may not fit.
MatmulPlan nearest_plan(const Chip& chip, const GemmShape& shape, MatmulPlan plan);

// No plan is faster than `seconds`.
struct MatmulRoofline {
  double peak_flops = 0;  // a second, on all cores, for these types
  double ridge = 0;       // the intensity above which the cube is the limit
  double bytes = 0;       // A, B and C, once each
  double intensity = 0;   // FLOP a byte
  double seconds = 0;
  bool operator==(const MatmulRoofline&) const = default;
};

MatmulRoofline matmul_roofline(const Chip& chip, const MatmulTypes& types, const GemmShape& shape);

std::vector<Message> broken_rules(const Chip& chip, const PlanScore& score);

}  // namespace loopnest::inline npu
