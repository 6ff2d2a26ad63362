#include "app/network/state.hpp"

#include <tuple>
#include <utility>

#include "api/codec/study.hpp"
#include "app/explore/edits.hpp"
#include "app/explore/lanes.hpp"
#include "app/explore/locks.hpp"
#include "app/navigation.hpp"
#include "app/network/files.hpp"
#include "app/pages.hpp"
#include "report/tables.hpp"

namespace loopnest::inline app {
namespace {

std::string carried_text(const std::string& text, const Workload& from, const Workload& to, const Arch& arch) {
  if (stationary_named(text) != Stationary::none) return text;
  try {
    const Dataflow dataflow = layer_dataflow(text, from, arch);
    if (from == to && carry_over(dataflow, from, to, arch) == dataflow) return text;
    for (const Stationary kind : stationary_kinds) {
      const std::string name = short_name(kind);
      if (dataflow == layer_dataflow(name, from, arch)) return dataflow_text(layer_dataflow(name, to, arch), to);
    }
    return dataflow_text(carry_over(dataflow, from, to, arch), to);
  } catch (const Error&) {
    // It names the dimensions of some other layer, so the search must say whether it still applies.
    return text;
  }
}

// Each layer reads the text in its own letters, and a systolic array must be wired for every reading.
std::string wired_text(const std::string& text, const Network& network, const State& state) {
  const Arch& arch = state.request.arch;
  if (!is_systolic(arch)) return text;
  const auto suits = [&](const std::string& tried) {
    return !refusal_of([&] {
      for (const Layer& layer : network.layers()) {
        layer_dataflow(tried, as_run(layer.workload, {}, state.network.im2col), arch);
      }
    });
  };
  if (suits(text)) return text;
  const Workload& typical = typical_layer(network);
  for (const Dataflow& named : named_dataflows(typical, arch)) {
    if (std::string usual = dataflow_text(named, typical); suits(usual)) return usual;
  }
  return "any";
}

NetworkState network_state(NetworkRequest request) {
  return {std::move(request.network),
          std::move(request.dataflow),
          {},
          std::move(request.elements),
          request.im2col,
          std::move(request.options.constraints),
          request.fuse};
}

void decode_network_question(const Field& request, State& state) {
  NetworkRequest asked = decode_network_request(request);
  SearchRequest& shared = state.request;
  if (asked.arch != shared.arch) shared.dataflow = on_machine(shared.dataflow, shared.workload, asked.arch);
  shared.arch = asked.arch;
  set_shared_options(shared, asked.options);
  state.network = network_state(std::move(asked));
}

constexpr std::array<std::string_view, 8> network_part_keys{"network", "layers", "dataflow", "bits",
                                                            "density", "im2col", "fuse",     "search"};

Json encode_network_part(const State& state) {
  NetworkRequest own = network_request(state);
  own.options = {.constraints = state.network.constraints};
  const Json request = encode(own);
  Json json = Json::object();
  for (const std::string_view key : network_part_keys) {
    if (key == "search" && own.options.constraints.empty()) continue;
    if (const auto value = Field(request).find(key)) json.set(key, value->copy());
  }
  return json;
}

void decode_network_part(const Field& field, State& state) {
  field.allow(network_part_keys);
  state.network = network_state(decode_network_request(field));
}

constexpr auto picked = [](auto& state) {
  return std::tie(state.network, state.typed.network_dataflow, state.typed.pass);
};

}  // namespace

bool NetworkState::operator==(const NetworkState& other) const {
  const bool same_origin = origin == other.origin || (origin && other.origin && *origin == *other.origin);
  return network == other.network && dataflow == other.dataflow && same_origin && elements == other.elements &&
         im2col == other.im2col && constraints == other.constraints && fuse == other.fuse;
}

NetworkRequest network_request(const State& state) {
  const NetworkState& own = state.network;
  return {.network = own.network,
          .arch = state.request.arch,
          .dataflow = own.dataflow,
          .options = options_with(state, own.constraints),
          .elements = own.elements,
          .im2col = own.im2col,
          .fuse = own.fuse};
}

const Workload& typical_convolution() {
  static const Workload conv = make_conv({{"G", 2}, {"K", 256}, {"C", 256}, {"P", 14}, {"Q", 14}, {"R", 3}, {"S", 3}});
  return conv;
}

const Workload& typical_layer(const Network& network) {
  // Not the network's own, whose odd sizes, such as an image's three channels, would skew what is offered.
  static const Workload gemm = make_gemm({{"G", 2}, {"M", 256}, {"N", 256}, {"K", 256}});
  const Workload* typical = &network.layers().front().workload;
  for (const Layer& layer : network.layers()) {
    if (layer.workload.kind == WorkloadKind::conv) return typical_convolution();
    if (layer.workload.kind == WorkloadKind::gemm) typical = &gemm;
  }
  return *typical;
}

void carry_network_dataflow(State& state, const Network& network) {
  const Workload& to = typical_layer(network);
  rederive(state.typed.network_dataflow, state.network.dataflow, typical_layer(state.network.network), to,
           [&](const std::string& typed, const Workload& from) {
             return wired_text(carried_text(typed, from, to, state.request.arch), network, state);
           });
}

void set_network(State& state, const Network& network) {
  if (network == state.network.network) return;
  carry_network_dataflow(state, network);
  state.network.network = network;
  state.network.origin.reset();
  state.view.network.first_row = 0;
  state.view.network.all_notes = false;
}

Pass typed_pass(const State& state) {
  if (state.typed.pass) return *state.typed.pass;
  if (state.network.origin) return state.network.origin->request.pass;
  return state.network.network.built_in() ? state.network.network.built_in()->pass : Pass{};
}

void set_built_in_network(State& state, const std::string& name, Pass pass) {
  const Pass typed = typed_pass(state);
  // What has no control here stays as it was typed for another network.
  const std::optional<NetworkName>& now = state.network.network.built_in();
  if (now && now->name == name && pass.tokens == now->pass.tokens) pass.tokens = typed.tokens;
  if (now && now->name == name && pass.phase == now->pass.phase) pass.phase = typed.phase;
  const Network network = built_in_network(name, pass);
  set_network(state, network);
  state.typed.pass = network.built_in()->pass == pass ? std::nullopt : std::optional(pass);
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

void explore_layer(State& state, const Layer& layer) {
  turn_to(state, "explore");
  Workload workload = as_run(layer.workload, state.network.elements, state.network.im2col);
  workload.weightless = false;  // it has its bits by now
  explore_alone(state, workload, options_with(state, state.network.constraints), state.network.dataflow);
  state.view.layer = {layer.name, layer.count, without_elements(workload)};
}

PageRow network_row() {
  const Question network{
      .task = "network",
      .encode = [](const State& state) { return encode(network_request(state)); },
      .decode = decode_network_question,
      .add_defaults = [](Json& request, const State&) { set_default(request, {"network", "layers"}, "resnet-50"); },
      .opening = R"({"dataflow": "CRS|K"})",
      .held_parts = [](const State& state) { return with_machine({"network"}, state); }};
  return {
      .name = "network",
      .questions = {network},
      .parts = {{"network", encode_network_part, decode_network_part, differ_in<&State::network>}},
      .take_back = take_back<picked>,
      .panel_ids =
          "network.picker network.dataflow network.headline network.bars network.table network.compare network.gains"};
}

}  // namespace loopnest::inline app
