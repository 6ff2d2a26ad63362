#include "app/network_state.hpp"

#include <utility>

#include "api/network_codec.hpp"
#include "app/pages.hpp"

namespace loopnest {

NetworkRequest network_request(const State& state) {
  SearchOptions options = state.request.options;
  options.distribution = false;
  return {state.network.network, state.request.arch, state.network.dataflow, options};
}

const Workload& typical_layer(const Network& network) {
  // Not the network's own, whose odd sizes, such as an image's three channels, would skew what is offered.
  static const Workload conv = make_conv({{"G", 2}, {"K", 256}, {"C", 256}, {"P", 14}, {"Q", 14}, {"R", 3}, {"S", 3}});
  static const Workload gemm = make_gemm({{"G", 2}, {"M", 256}, {"N", 256}, {"K", 256}});
  const Workload* typical = &network.layers().front().workload;
  for (const Layer& layer : network.layers()) {
    if (layer.workload.kind == WorkloadKind::conv) return conv;
    if (layer.workload.kind == WorkloadKind::gemm) typical = &gemm;
  }
  return *typical;
}

std::string carried_dataflow(const State& state, const Network& network, const Arch& arch) {
  if (stationary_named(state.network.dataflow) != Stationary::none) return state.network.dataflow;
  const Workload& from = typical_layer(state.network.network);
  const Workload& to = typical_layer(network);
  try {
    const Dataflow dataflow = layer_dataflow(state.network.dataflow, from, state.request.arch);
    for (const Stationary kind : stationary_kinds) {
      const std::string name = short_name(kind);
      if (dataflow == layer_dataflow(name, from, state.request.arch))
        return dataflow_text(layer_dataflow(name, to, arch), to);
    }
    return dataflow_text(carry_over(dataflow, from, to, arch), to);
  } catch (const Error&) {
    // It names the dimensions of some other layer, so the search must say whether it still applies.
    return state.network.dataflow;
  }
}

void set_network(State& state, const Network& network) {
  if (network == state.network.network) return;
  state.network = {network, carried_dataflow(state, network, state.request.arch)};
  state.view.network.first_row = 0;
  state.view.network.all_notes = false;
}

void set_network_dataflow(State& state, std::string_view text) {
  const Workload& typical = typical_layer(state.network.network);
  const Arch& arch = state.request.arch;
  unrollings_by_level(layer_dataflow(std::string(text), typical, arch), arch);
  try {
    state.network.dataflow = dataflow_text(parse_dataflow(text, typical), typical);
  } catch (const Error&) {
    state.network.dataflow = text;  // in the letters of another kind of layer
  }
}

void explore_layer(State& state, const Workload& workload) {
  turn_to(state, "explore");
  state.request.dataflow = layer_dataflow(state.network.dataflow, workload, state.request.arch);
  state.request.workload = workload;
  state.view.lanes.clear();
}

Json encode_network_question(const State& state) { return encode(network_request(state)); }

void decode_network_question(const Field& request, State& state) {
  NetworkRequest asked = decode_network_request(request);
  SearchRequest& shared = state.request;
  if (asked.arch != shared.arch) {
    shared.dataflow = carry_over(shared.dataflow, shared.workload, shared.workload, asked.arch);
  }
  shared.arch = std::move(asked.arch);
  asked.options.distribution = shared.options.distribution;
  shared.options = asked.options;
  state.network = {std::move(asked.network), std::move(asked.dataflow)};
}

Json encode(const NetworkView& view) {
  Json json = Json::object();
  if (view.sort != LayerColumn::order) json.set("sort", name_of(view.sort, layer_column_names));
  if (view.descending) json.set("descending", true);
  if (view.per_mac) json.set("per_mac", true);
  if (view.all_notes) json.set("all_notes", true);
  if (view.first_row > 0) json.set("first_row", view.first_row);
  return json;
}

NetworkView decode_network_view(const Field& field) {
  field.allow({"sort", "descending", "per_mac", "all_notes", "first_row"});
  NetworkView view;
  if (const auto sort = field.find("sort")) view.sort = static_cast<LayerColumn>(sort->choice(layer_column_names));
  if (const auto descending = field.find("descending")) view.descending = descending->flag();
  if (const auto per_mac = field.find("per_mac")) view.per_mac = per_mac->flag();
  if (const auto all_notes = field.find("all_notes")) view.all_notes = all_notes->flag();
  if (const auto first_row = field.find("first_row")) view.first_row = first_row->whole(0, max_layers);
  return view;
}

}  // namespace loopnest
