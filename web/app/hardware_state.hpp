// The Hardware page's part of the State.
#pragma once

#include "api/field.hpp"

namespace loopnest {

struct State;

// What the page asks, besides the machine and the search options, which all pages share. Undo covers it.
struct HardwareState {
  bool operator==(const HardwareState&) const = default;
};

// How the answer is looked at.
struct HardwareView {
  bool operator==(const HardwareView&) const = default;
};

Json encode_sweep_question(const State& state);
void decode_sweep_question(const Field& request, State& state);

Json encode(const HardwareView& view);
HardwareView decode_hardware_view(const Field& field);

}  // namespace loopnest
