// What a sweep varies: the parameters that a machine offers, their values as text, and the grid of points.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/state.hpp"
#include "report/knob_values.hpp"

namespace loopnest::inline app {

// The usual sizes of the innermost memory, or a systolic array's, and, if there is another, of the outermost that has a
// size.
std::vector<SweepAxis> usual_axes(const Arch& arch);
// Every memory's size from the inside out, each array's shape, rows and columns, each bandwidth, and the bits; with
// their usual values.
std::vector<SweepAxis> offered_axes(const Arch& arch);

// The state's own, without those of a level that the machine has lost. Never empty.
std::vector<SweepAxis> swept_axes(const State& state);
// Throws Error for an axis without values, and for too many points.
void check_values(const std::vector<SweepAxis>& axes);
// Throws Error for those, and for an unknown level.
void set_axes(State& state, const std::vector<SweepAxis>& axes);

// "64 B", "16", "0.5" or "8×32"
std::string value_text(Knob knob, const KnobValue& value);
// "16 B–512 B" where each value is twice or half the one before, and otherwise a list.
std::string values_text(const SweepAxis& axis);
// "GB 128 KB", "RF 64 B" and so on, for the levels on the chip.
std::string sizes_text(const Arch& arch, std::string_view separator);

// How far apart two points lie whose values on this axis are neighbours.
std::size_t axis_stride(const SweepRequest& request, std::size_t axis);
// The point that differs from this one only in having the axis's first value.
std::size_t line_start(const SweepRequest& request, std::size_t axis, std::size_t point);
// The layer, or one that stands for the network, with the study's bits and densities.
Workload studied_layer(const Study& study);
// Whether the point has this machine, and the bits that the study has anyway.
bool is_point_of(const SweepRequest& request, std::size_t point, const Arch& arch);
// The point whose values lie nearest to those, by ratio.
std::size_t nearest_point(const SweepRequest& request, const Arch& arch);

}  // namespace loopnest::inline app
