#include "app/hardware_state.hpp"

#include "api/codec/hardware.hpp"
#include "app/edits.hpp"
#include "app/hardware_axes.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::array<std::string_view, 2> front_names{"bytes", "cycles"};

}  // namespace

Study study_of(const State& state) {
  const SearchRequest& request = state.request;
  Study study{request.workload, request.arch, dataflow_text(request.dataflow, request.workload), request.options};
  study.options.distribution = false;
  if (state.hardware.of_network) {
    study.work = state.network.network;
    study.dataflow = state.network.dataflow;
  }
  return study;
}

SweepRequest sweep_request(const State& state) { return {study_of(state), swept_axes(state)}; }

Json encode_sweep_question(const State& state) { return encode(sweep_request(state)); }

void decode_sweep_question(const Field& request, State& state) {
  const SweepRequest sweep = decode_sweep_request(request);
  const Study& study = sweep.study;
  const Workload* const layer = std::get_if<Workload>(&study.work);
  state.hardware.of_network = layer == nullptr;
  if (layer != nullptr) set_workload(state, *layer);
  if (study.arch != state.request.arch) set_arch(state, study.arch);
  if (layer == nullptr) {
    set_network(state, std::get<Network>(study.work));
    state.network.dataflow = study.dataflow;
  } else if (study.dataflow != dataflow_text(state.request.dataflow, *layer)) {
    state.request.dataflow = layer_dataflow(study.dataflow, *layer, study.arch);
  }
  const bool distribution = state.request.options.distribution;
  state.request.options = study.options;
  state.request.options.distribution = distribution;
  set_axes(state, sweep.vary);
}

Json encode(const HardwareView& view) {
  Json json = Json::object();
  if (view.measure != SweepMeasure::energy) json.set("measure", name_of(view.measure, sweep_measure_names));
  if (view.front_by_cycles) json.set("front", front_names[1]);
  if (view.tune_network) json.set("tune_network", true);
  if (view.budget) json.set("max_on_chip_bytes", *view.budget);
  return json;
}

HardwareView decode_hardware_view(const Field& field) {
  field.allow({"measure", "front", "tune_network", "max_on_chip_bytes"});
  HardwareView view;
  if (const auto measure = field.find("measure")) {
    view.measure = static_cast<SweepMeasure>(measure->choice(sweep_measure_names));
  }
  if (const auto front = field.find("front")) view.front_by_cycles = front->choice(front_names) == 1;
  if (const auto tune = field.find("tune_network")) view.tune_network = tune->flag();
  if (const auto budget = field.find("max_on_chip_bytes")) view.budget = budget->whole(1);
  return view;
}

}  // namespace loopnest::inline app
