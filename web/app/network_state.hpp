// The Network page's part of the State.
#pragma once

#include "api/field.hpp"

namespace loopnest {

struct State;

// What the page asks, besides the machine and the search options, which all pages share. Undo covers it.
struct NetworkState {
  bool operator==(const NetworkState&) const = default;
};

// How the answer is looked at.
struct NetworkView {
  bool operator==(const NetworkView&) const = default;
};

Json encode_network_question(const State& state);
void decode_network_question(const Field& request, State& state);

Json encode(const NetworkView& view);
NetworkView decode_network_view(const Field& field);

}  // namespace loopnest
