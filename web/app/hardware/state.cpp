#include "app/hardware/state.hpp"

#include "api/codec/study.hpp"
#include "app/explore/edits.hpp"
#include "app/explore/locks.hpp"
#include "app/hardware/axes.hpp"
#include "app/pages.hpp"

namespace loopnest::inline app {
namespace {

Json encode_sweep_question(const State& state) { return encode(sweep_request(state)); }

void decode_sweep_question(const Field& request, State& state) {
  const SweepRequest sweep = decode_sweep_request(request);
  const Study& study = sweep.study;
  const Workload* const layer = std::get_if<Workload>(&study.work);
  state.hardware.of_network = layer == nullptr;
  if (layer != nullptr) set_layer(state, study.im2col ? as_run(*layer, {}, true) : *layer);
  if (study.arch != state.request.arch) set_arch(state, study.arch);
  if (layer == nullptr) {
    set_network(state, std::get<Network>(study.work));
    state.network.dataflow = study.dataflow;
    state.network.elements = study.elements;
    state.network.im2col = study.im2col;
    state.network.fuse = study.fuse;
  } else if (study.dataflow != dataflow_text(state.request.dataflow, *layer)) {
    state.request.dataflow = layer_dataflow(study.dataflow, *layer, study.arch);
  }
  set_shared_options(state.request, study.options);
  (layer == nullptr ? state.network.constraints : state.request.options.constraints) = study.options.constraints;
  set_axes(state, sweep.vary);
}

void add_sweep_defaults(Json& request, const State& state) {
  set_default(request, {"workload", "layers", "network"}, encode(state.request.workload));
  set_default(request, {"vary"}, encode(usual_axes(arch_in(Field(request)))));
}

NameList swept_parts(const State& state) {
  return with_machine({"sweep", state.hardware.of_network ? "network" : "layer"}, state);
}

Json encode_sweep_part(const State& state) {
  return Json::object().set("of_network", state.hardware.of_network).set("vary", encode(state.hardware.vary));
}

void decode_sweep_part(const Field& field, State& state) {
  field.allow({"of_network", "vary"});
  state.hardware = {field["of_network"].flag(), decode_vary(field["vary"])};
  check_values(state.hardware.vary);
}

}  // namespace

Study study_of(const State& state) {
  const SearchRequest& request = state.request;
  const NetworkState& own = state.network;
  if (state.hardware.of_network) {
    return {own.network,  request.arch, own.dataflow, options_with(state, own.constraints),
            own.elements, own.im2col,   own.fuse};
  }
  return {request.workload, request.arch, dataflow_text(request.dataflow, request.workload),
          options_with(state, request.options.constraints)};
}

SweepRequest sweep_request(const State& state) { return {study_of(state), swept_axes(state)}; }

PageRow hardware_row() {
  return {.name = "hardware",
          .questions = {{"sweep", encode_sweep_question, decode_sweep_question, add_sweep_defaults, {}, swept_parts}},
          .parts = {{"sweep", encode_sweep_part, decode_sweep_part, differ_in<&State::hardware>}},
          .take_back = take_back<&State::hardware>,
          .panel_ids =
              "hardware.headline hardware.subject hardware.sweep hardware.curves hardware.heat hardware.tune "
              "hardware.front hardware.traffic"};
}

}  // namespace loopnest::inline app
