#include "app/npu_state.hpp"

#include <array>
#include <utility>

#include "api/codec/axes.hpp"
#include "api/codec/matmul.hpp"
#include "app/state.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::array<std::string_view, 2> half_names{"matmul", "vector"};

void carry_plan(State& state) {
  NpuState& npu = state.npu;
  const GemmShape shape = gemm_shape(npu.workload);
  if (!npu.plan) return;
  rederive(state.typed.plan, *npu.plan, npu.workload, npu.workload,
           [&](const MatmulPlan& typed, const Workload& /*product*/) { return nearest_plan(npu.chip, shape, typed); });
}

}  // namespace

bool shows_matmul(const State& state) { return !state.view.npu.vector; }
bool shows_vector(const State& state) { return state.view.npu.vector; }

MatmulRequest matmul_request(const State& state) {
  return {state.npu.chip, state.npu.types, state.npu.workload, state.npu.plan};
}

void set_chip(State& state, const Chip& chip) {
  validate(chip);
  NpuState& npu = state.npu;
  if (npu.axes.cores == npu.chip.aiv_num) npu.axes.cores = chip.aiv_num;
  npu.chip = chip;
  carry_plan(state);
}

void set_matmul_workload(State& state, const Workload& workload) {
  state.npu.workload = workload;
  carry_plan(state);
}

void set_matmul_shape(State& state, const GemmShape& shape) {
  std::vector<Dimension> sizes{{"M", shape.m}, {"N", shape.n}, {"K", shape.k}};
  if (shape.g > 1) sizes.push_back({"G", shape.g});
  set_matmul_workload(state, make_gemm(sizes));
}

Json encode_matmul_question(const State& state) { return encode(matmul_request(state)); }

void decode_matmul_question(const Field& request, State& state) {
  MatmulRequest asked = decode_matmul_request(request);
  // Panels rely on a shape, and on a plan that is one for it.
  const GemmShape shape = gemm_shape(asked.workload);
  if (asked.plan) score_plan(asked.chip, asked.types, shape, *asked.plan);
  state.npu.chip = std::move(asked.chip);
  state.npu.types = asked.types;
  state.npu.workload = std::move(asked.workload);
  state.npu.plan = asked.plan;
}

Json encode_axes_question(const State& state) { return encode(state.npu.axes); }

void decode_axes_question(const Field& request, State& state) {
  state.npu.axes = decode_axes_request(request);
  choose_axes(state.npu.axes);  // panels rely on its not throwing
}

Json encode(const NpuView& view) {
  Json json = Json::object();
  if (view.vector) json.set("half", half_names[1]);
  if (view.vector_step) json.set("step", *view.vector_step);
  return json;
}

NpuView decode_npu_view(const Field& field) {
  field.allow({"half", "step"});
  NpuView view;
  if (const auto half = field.find("half")) view.vector = half->choice(half_names) == 1;
  if (const auto step = field.find("step")) view.vector_step = step->whole(0, max_size);
  return view;
}

}  // namespace loopnest::inline app
