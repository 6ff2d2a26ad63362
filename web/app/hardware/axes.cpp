#include "app/hardware/axes.hpp"

#include <algorithm>
#include <cmath>

#include "app/explore/machine_edits.hpp"
#include "app/numbers.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

constexpr Count most_stretch = 8;  // of the usual shapes, each way from the present one

// With as many PEs as the level has now.
std::vector<KnobValue> usual_shapes(const Level& level) {
  const auto stretch = [](Count side) { return std::min(side & -side, most_stretch); };
  const Count flatter = stretch(level.rows);
  const Count taller = stretch(level.cols);
  return value_range({level.rows / flatter, level.cols * flatter}, {level.rows * taller, level.cols / taller});
}

const Level* level_of(const Arch& arch, const SweepAxis& axis) {
  return item_with(arch.levels, upper(axis.level), [](const Level& one) { return upper(one.name); });
}

double ratio_between(Count one, Count other) { return std::abs(std::log(real(one) / real(other))); }

double distance_to(const Level& level, Knob knob, const KnobValue& value) {
  if (knob == Knob::bytes) return ratio_between(value.value, level.bytes.value_or(max_bytes));
  if (knob == Knob::words_per_cycle)
    return std::abs(std::log(value.rate / level.words_per_cycle.value_or(real(max_size))));
  if (knob == Knob::cols) return ratio_between(value.value, level.cols);
  return ratio_between(value.value, level.rows) + (knob == Knob::shape ? ratio_between(value.cols, level.cols) : 0);
}

// Powers of two around the present one.
SweepAxis usual_rates(const Level& level) {
  const double middle = std::exp2(std::round(std::log2(level.words_per_cycle.value_or(4))));
  return {level.name, Knob::words_per_cycle,
          value_range({.rate = std::max(middle / 8, least_rate)}, {.rate = middle * 8})};
}

// How far the bits of a point are from those that the study has anyway.
double bits_distance(const SweepRequest& request, std::size_t point) {
  const Arch& arch = request.study.arch;
  const Workload now = studied_layer(request.study);
  const Workload swept = point_workload(request, point, now);
  double distance = ratio_between(sum_bits(now, arch), sum_bits(swept, arch));
  for (TensorId tensor = 0; tensor < now.tensors.size(); ++tensor) {
    distance += ratio_between(element_bits(now, arch, tensor), element_bits(swept, arch, tensor));
  }
  return distance;
}

// The energy table's, unless the level lies beyond those. They then start or end at its own size.
SweepAxis usual_sizes(const Level& level) {
  const bool rf = level.kind == MemoryKind::rf;
  const Count spread = rf ? 32 : 64;
  const Count own = level.bytes.value_or(rf ? 16 : 16 * kb);
  const Count least = std::clamp(rf ? 16 : 16 * kb, ceil_div(own, spread), own);
  SweepAxis axis{level.name, Knob::bytes, {}};
  for (Count times = 1; times <= spread; times *= 2) axis.values.push_back({least * times});
  return axis;
}

}  // namespace

std::vector<SweepAxis> usual_axes(const Arch& arch) {
  if (arch.levels.empty()) return {};
  if (arch.levels.size() == 1 && !arch.levels[0].bytes) return {usual_rates(arch.levels[0])};
  const auto outermost = std::ranges::find_if(arch.levels, [](const Level& level) { return level.bytes.has_value(); });
  // The PEs of a systolic array hold next to nothing, and the memory beside it decides.
  auto inner = std::ranges::find_if(arch.levels, [](const Level& level) { return level.systolic.has_value(); });
  if (inner == arch.levels.end() || inner <= outermost) inner = arch.levels.end() - 1;
  std::vector<SweepAxis> axes{usual_sizes(*inner)};
  if (outermost < inner) axes.push_back(usual_sizes(*outermost));
  return axes;
}

std::vector<SweepAxis> offered_axes(const Arch& arch) {
  std::vector<SweepAxis> axes;
  for (LevelId id = arch.levels.size(); id-- > 0;) {
    const Level& level = arch.levels[id];
    if (level.bytes || id + 1 == arch.levels.size()) axes.push_back(usual_sizes(level));
  }
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    const Level& level = arch.levels[id];
    if (!level.has_array() && (arch.mac_units() > 1 || id + 2 != std::max<std::size_t>(arch.levels.size(), 2)))
      continue;
    axes.push_back({level.name, Knob::shape, usual_shapes(level)});
    for (const Knob side : {Knob::rows, Knob::cols}) axes.push_back({level.name, side, value_range({4}, {64})});
  }
  for (const Level& level : arch.levels) axes.push_back(usual_rates(level));
  for (const char* const tensor : {"", "input", "weight"})
    axes.push_back({"", Knob::bits, value_range({2}, {16}), tensor});
  axes.push_back({"", Knob::bits, value_range({8}, {32}), "sum"});
  return axes;
}

std::vector<SweepAxis> swept_axes(const State& state) {
  const Arch& arch = state.request.arch;
  std::vector<SweepAxis> axes = state.hardware.vary;
  std::erase_if(axes,
                [&](const SweepAxis& axis) { return axis.knob != Knob::bits && level_of(arch, axis) == nullptr; });
  return axes.empty() ? usual_axes(arch) : axes;
}

void check_values(const std::vector<SweepAxis>& axes) {
  for (const SweepAxis& axis : axes) {
    if (axis.values.empty()) refuse_no_values(axis.name(), "vary." + axis.name());
  }
  const Count points = point_count({.vary = axes});
  if (points > Count{max_points}) {
    fail("sweep_typed_too_large", "That makes {count} machines, and a sweep takes at most {most}; list fewer values",
         {{"count", grouped(points)}, {"most", grouped(max_points)}});
  }
}

void set_axes(State& state, const std::vector<SweepAxis>& axes) {
  for (const SweepAxis& axis : axes) {
    if (axis.knob != Knob::bits) level_named(state.request.arch, axis.level, "vary." + axis.name());
  }
  check_values(axes);
  state.hardware.vary = axes;
  if (axes == usual_axes(state.request.arch)) state.hardware.vary.clear();
}

std::string value_text(Knob knob, const KnobValue& value) {
  if (knob == Knob::bytes) return bytes_text(value.value);
  if (knob == Knob::words_per_cycle) return figure_text(value.rate);
  return std::to_string(value.value) + (knob == Knob::shape ? "×" + std::to_string(value.cols) : "");
}

std::string values_text(const SweepAxis& axis) {
  const std::vector<KnobValue>& values = axis.values;
  if (values.size() > 2 && values == value_range(values.front(), values.back())) {
    return value_text(axis.knob, values.front()) + "–" + value_text(axis.knob, values.back());
  }
  const std::string last = value_text(axis.knob, values.back());
  return joined(mapped(values, [&](const KnobValue& value) {
    // A size leaves out a unit that it would be given again.
    const std::string text = value_text(axis.knob, value);
    const std::string bare = text.substr(0, text.find(' '));
    const bool implied = axis.knob == Knob::bytes && whole_number(bare) && value.value < values.back().value &&
                         text.substr(bare.size()) == last.substr(last.find(' '));
    return implied ? bare : text;
  }));
}

std::string sizes_text(const Arch& arch, std::string_view separator) {
  std::vector<std::string> sizes;
  for (const Level& level : arch.levels) {
    if (level.bytes && level.kind != MemoryKind::dram) sizes.push_back(level.name + " " + bytes_text(*level.bytes));
  }
  return joined(sizes, separator);
}

std::size_t axis_stride(const SweepRequest& request, std::size_t axis) {
  std::size_t stride = 1;
  for (std::size_t later = axis + 1; later < request.vary.size(); ++later) stride *= request.vary[later].values.size();
  return stride;
}

std::size_t line_start(const SweepRequest& request, std::size_t axis, std::size_t point) {
  const std::size_t stride = axis_stride(request, axis);
  return point - point / stride % request.vary[axis].values.size() * stride;
}

Workload studied_layer(const Study& study) {
  if (const Workload* const layer = std::get_if<Workload>(&study.work)) return *layer;
  return as_run(without_elements(typical_layer(std::get<Network>(study.work))), study.elements, false);
}

bool is_point_of(const SweepRequest& request, std::size_t point, const Arch& arch) {
  return point_machine(request, point) == arch && bits_distance(request, point) == 0;
}

std::size_t nearest_point(const SweepRequest& request, const Arch& arch) {
  std::size_t point = 0;
  for (const SweepAxis& axis : request.vary) {
    const Level* const level = level_of(arch, axis);
    const auto nearest = std::ranges::min_element(axis.values, {}, [&](const KnobValue& value) {
      if (axis.knob == Knob::bits) return bits_distance({request.study, {{"", Knob::bits, {value}, axis.tensor}}}, 0);
      return level == nullptr ? 0.0 : distance_to(*level, axis.knob, value);
    });
    point = point * axis.values.size() + static_cast<std::size_t>(nearest - axis.values.begin());
  }
  return point;
}

}  // namespace loopnest::inline app
