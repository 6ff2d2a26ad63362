// The Hardware page's part of the State.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "study/hardware.hpp"

namespace loopnest::inline app {

struct State;

// What the page asks, besides the machine and the search options, which all pages share.
struct HardwareState {
  bool of_network = false;      // the Network page's network runs, and not Explore's layer
  std::vector<SweepAxis> vary;  // the usual ones if empty; see swept_axes()
  bool operator==(const HardwareState&) const = default;
};

enum class SweepMeasure : std::uint8_t { energy, cycles, utilization };
inline constexpr std::array<std::string_view, 3> sweep_measure_names{"energy", "cycles", "utilization"};

// How the answer is looked at.
struct HardwareView {
  SweepMeasure measure = SweepMeasure::energy;
  bool front_by_cycles = false;  // the front is drawn over cycles, and not on-chip bytes
  bool tune_network = false;     // that can take minutes, so it waits to be asked for
  std::optional<Count> budget;   // on-chip bytes for the best machine; the current one's if absent
  bool operator==(const HardwareView&) const = default;
};

void list_fields(HardwareView& view, auto& field) {
  field("measure", view.measure, {.names = sweep_measure_names});
  list_either(field, "front", view.front_by_cycles, {"bytes", "cycles"});
  field("tune_network", view.tune_network);
  field("max_on_chip_bytes", view.budget, {.range = {.min = 1}});
}

Study study_of(const State& state);
SweepRequest sweep_request(const State& state);

}  // namespace loopnest::inline app
