// The Network page's part of the State.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "catalog/built_in_networks.hpp"
#include "search/request.hpp"

namespace loopnest::inline study {
struct NetworkRequest;
}  // namespace loopnest::inline study

namespace loopnest::inline app {

struct NetworkOrigin;
struct State;

// What the page asks, besides the machine and the search options, which all pages share.
struct NetworkState {
  Network network;
  std::string dataflow;
  std::shared_ptr<const NetworkOrigin> origin;  // the files it was read from
  Elements elements;
  bool im2col = false;
  Named<LevelConstraints> constraints;  // of a link or a file; Explore's locks are for its own layer
  bool fuse = false;
  bool operator==(const NetworkState& other) const;
};

enum class LayerColumn : std::uint8_t {
  order,
  name,
  shape,
  macs,
  energy,
  pj_per_mac,
  cycles,
  utilization,
  dataflow,
  time,
  gain
};
inline constexpr auto layer_column_names = std::to_array<std::string_view>(
    {"order", "name", "shape", "macs", "energy", "pj_per_mac", "cycles", "utilization", "dataflow", "time", "gain"});

// How the answer is looked at.
struct NetworkView {
  LayerColumn sort = LayerColumn::order;
  bool descending = false;
  bool per_mac = false;    // the bars show pJ/MAC, and not each layer's whole energy
  bool all_notes = false;  // a long list of warnings is unfolded
  Count first_row = 0;     // of the table
  bool operator==(const NetworkView&) const = default;
};

void list_fields(NetworkView& view, auto& field) {
  field("sort", view.sort, {.names = layer_column_names});
  field("descending", view.descending);
  field("per_mac", view.per_mac);
  field("all_notes", view.all_notes);
  field("first_row", view.first_row, {.range = {0, max_layers}});
}

NetworkRequest network_request(const State& state);

// It has every letter, G too.
const Workload& typical_convolution();
// The layer in whose letters the network's dataflow is offered: a convolution if it has any, or else a GEMM.
const Workload& typical_layer(const Network& network);

// Carries the dataflow over.
void set_network(State& state, const Network& network);
// Derives the dataflow for this network, on the state's machine, from what was typed.
void carry_network_dataflow(State& state, const Network& network);
// The batch, tokens and phase that were last chosen, though the present network may have no use for some.
Pass typed_pass(const State& state);
void set_built_in_network(State& state, const std::string& name, Pass pass);
// Throws Error unless the text suits the network and the machine.
void set_network_dataflow(State& state, std::string_view text);

// Turns to Explore, with this layer of the network, as it runs there, for its workload.
void explore_layer(State& state, const Layer& layer);

}  // namespace loopnest::inline app
