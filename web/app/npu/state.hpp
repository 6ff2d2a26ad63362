// The NPU page's part of the State: a matrix multiply, and a vector kernel.
#pragma once

#include <optional>

#include "base/fields.hpp"
#include "npu/matmul.hpp"
#include "npu/vector/kernel.hpp"

namespace loopnest::inline npu {
struct MatmulRequest;
}  // namespace loopnest::inline npu

namespace loopnest::inline app {

struct State;

// What the page asks.
struct NpuState {
  Chip chip;
  MatmulTypes types;
  Workload workload;               // a GEMM or a convolution
  std::optional<MatmulPlan> plan;  // made by hand
  AxesRequest axes;
  bool operator==(const NpuState&) const = default;
};

// How the answer is looked at.
struct NpuView {
  bool vector = false;               // which half of the page is shown
  std::optional<Count> vector_step;  // the choice of axes that is being explained; all of them if absent
  bool operator==(const NpuView&) const = default;
};

void list_fields(NpuView& view, auto& field) {
  list_either(field, "half", view.vector, {"matmul", "vector"});
  field("step", view.vector_step, {.range = {0, max_size}});
}

bool shows_matmul(const State& state);
bool shows_vector(const State& state);

MatmulRequest matmul_request(const State& state);

// These carry a hand plan over, and may throw Error.
void set_chip(State& state, const Chip& chip);
void set_matmul_workload(State& state, const Workload& workload);
void set_matmul_shape(State& state, const GemmShape& shape);

}  // namespace loopnest::inline app
