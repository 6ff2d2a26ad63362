#include "app/explore/edits.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "app/explore/lanes.hpp"

namespace loopnest {
namespace {

std::string dataflow_in(const State& state) { return dataflow_text(state.request.dataflow, state.request.workload); }

Count size_in(const State& state, std::string_view name) {
  return state.request.workload.dims[state.request.workload.dim_named(name, {})].size;
}

}  // namespace

TEST_CASE("changing the kind of workload carries the dataflow over") {
  State state = opening_state();
  set_grouped(state, true);
  const SearchRequest batched = state.request;
  CHECK(dataflow_in(state) == "K|N");
  set_kind(state, WorkloadKind::conv);
  CHECK(dataflow_in(state) == "C|K");
  const Count macs = state.request.workload.macs();
  set_kind(state, WorkloadKind::einsum);
  CHECK(dataflow_in(state) == "C|K");
  CHECK(state.request.workload.macs() == macs);
  set_kind(state, WorkloadKind::gemm);
  CHECK(state.request == batched);
}

TEST_CASE("a convolution keeps its output size when it is given the other way") {
  State state = opening_state();
  open_example(state, example("resnet-3x3"));
  set_by_input(state, false);
  set_window(state, {.stride = {2, 2}});
  set_by_input(state, true);
  CHECK(state.request.workload.window.input == HeightWidth{57, 57});
  CHECK(size_in(state, "P") == 28);
}

TEST_CASE("depthwise gives each channel its group, and back") {
  State state = opening_state();
  open_example(state, example("resnet-3x3"));
  set_depthwise(state, true);
  CHECK(is_depthwise(state.request.workload));
  CHECK(size_in(state, "G") == 128);
  set_depthwise(state, false);
  CHECK(state.request.workload == example("resnet-3x3").workload);
}

TEST_CASE("a second dimension joins a side, and leaves it") {
  State state = opening_state();
  toggle_unrolled(state, 1, LoopKind::row, 0);
  CHECK(dataflow_in(state) == "KM|N");
  toggle_unrolled(state, 1, LoopKind::row, 0);
  CHECK(state == opening_state());
}

TEST_CASE("there is a handful of lanes, and the chosen dataflow is one of them") {
  for (const Example& one : examples()) {
    State state = opening_state();
    open_example(state, one);
    const std::vector<Dataflow> shown = lanes(state);
    CHECK(shown.size() >= 6);
    CHECK(shown.size() <= 7);
    CHECK(std::ranges::count(shown, state.request.dataflow) == 1);
  }
  CHECK(named_dataflows(example("alexnet-conv3").workload, arch_preset("lecture")).size() == 4);
}

}  // namespace loopnest
