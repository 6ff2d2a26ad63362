#include "app/npu/state.hpp"

#include <tuple>
#include <utility>

#include "api/codec/npu.hpp"
#include "app/pages.hpp"
#include "app/state.hpp"

namespace loopnest::inline app {
namespace {

void carry_plan(State& state) {
  NpuState& npu = state.npu;
  const GemmShape shape = gemm_shape(npu.workload);
  if (!npu.plan) return;
  rederive(state.typed.plan, *npu.plan, npu.workload, npu.workload,
           [&](const MatmulPlan& typed, const Workload& /*product*/) { return nearest_plan(npu.chip, shape, typed); });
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

void add_matmul_defaults(Json& request, const State& /*state*/) {
  set_default(request, {"workload"}, encode(make_gemm({{"M", 1100}, {"N", 4096}, {"K", 4096}})));
}

void add_axes_defaults(Json& request, const State& /*state*/) {
  set_default(request, {"statement", "kernel"}, "bias-add");
}

constexpr auto matmul_part = [](auto& state) {
  return std::tie(state.npu.chip, state.npu.types, state.npu.workload, state.npu.plan);
};
constexpr auto planned = [](auto& state) { return std::tuple_cat(matmul_part(state), std::tie(state.typed.plan)); };
constexpr auto axes_part = [](auto& state) { return std::tie(state.npu.axes); };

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

PageRow npu_row() {
  Question matmul{"matmul", encode_matmul_question, decode_matmul_question, add_matmul_defaults};
  matmul.shown = shows_matmul;
  matmul.show = [](State& state) { state.view.npu.vector = false; };
  Question axes{"axes", encode_axes_question, decode_axes_question, add_axes_defaults};
  axes.shown = shows_vector;
  axes.show = [](State& state) { state.view.npu.vector = true; };
  return {.name = "npu",
          .questions = {matmul, axes},
          .parts = {{"matmul", matmul.encode, matmul.decode, differ_in<matmul_part>},
                    {"axes", axes.encode, axes.decode, differ_in<axes_part>}},
          .take_back = take_back<planned, axes_part>,
          .panel_ids =
              "npu.headline npu.shape npu.types npu.plan npu.times npu.buffers npu.waves npu.rules npu.roofline "
              "npu.steps npu.network npu.chip npu.derived npu.half vector.headline vector.kernel vector.steps "
              "vector.picture vector.axes vector.cores"};
}

}  // namespace loopnest::inline app
