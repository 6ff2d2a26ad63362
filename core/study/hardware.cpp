#include "study/hardware.hpp"

#include <algorithm>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline study {

double on_chip_bytes(const Arch& arch) {
  double bytes = 0;
  double copies = 1;
  for (const Level& level : arch.levels) {
    if (level.kind != MemoryKind::dram) bytes += copies * real(level.bytes.value_or(0));
    copies *= real(level.rows * level.cols);
  }
  return bytes;
}

bool is_systolic(const Arch& arch) {
  return std::ranges::any_of(arch.levels, [](const Level& level) { return level.systolic.has_value(); });
}

std::string SweepAxis::name() const {
  if (knob == Knob::bits) return tensor.empty() ? "bits" : "bits." + tensor;
  return level + "." + std::string(knob_names[static_cast<std::size_t>(knob)]);
}

SweepAxis axis_named(const std::string& name, const std::string& path) {
  const std::size_t dot = name.rfind('.');
  const std::string before = name.substr(0, dot);
  const std::string after = dot == std::string::npos ? "" : name.substr(dot + 1);
  const std::size_t knob = index_of(knob_names, lower(after));
  if (knob < static_cast<std::size_t>(Knob::bits)) return {.level = before, .knob = static_cast<Knob>(knob)};
  if (lower(before) == "bits") return {.knob = Knob::bits, .tensor = after};
  fail("sweep_unknown_knob",
       "\"{name}\" cannot vary; write a level and bytes, rows, cols, shape or words_per_cycle, like RF.bytes, "
       "or bits, or one tensor's, like bits.weight",
       {{"name", excerpt(name)}}, path);
}

bool overlap(const SweepAxis& one, const SweepAxis& other) {
  const auto sets = [](const SweepAxis& axis, Knob side) { return axis.knob == side || axis.knob == Knob::shape; };
  const auto both_set = [&](Knob side) { return sets(one, side) && sets(other, side); };
  return same_name(one.level, other.level) && same_name(one.tensor, other.tensor) &&
         (one.knob == other.knob || both_set(Knob::rows) || both_set(Knob::cols));
}

Count point_count(const SweepRequest& request) {
  return product_of(request.vary, [](const SweepAxis& axis) { return std::ssize(axis.values); });
}

std::vector<KnobValue> point_values(const SweepRequest& request, std::size_t point) {
  std::vector<KnobValue> values(request.vary.size());
  for (std::size_t axis = values.size(); axis-- > 0;) {
    const std::vector<KnobValue>& choices = request.vary[axis].values;
    values[axis] = choices[point % choices.size()];
    point /= choices.size();
  }
  return values;
}

Arch point_machine(const SweepRequest& request, std::size_t point) {
  Arch arch = request.study.arch;
  const std::vector<KnobValue> values = point_values(request, point);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const SweepAxis& axis = request.vary[i];
    if (axis.knob == Knob::bits) continue;
    Level& level = arch.levels[level_named(arch, axis.level, "vary." + axis.name())];
    if (axis.knob == Knob::bytes) level = resized(std::move(level), values[i].value);
    if (axis.knob == Knob::rows || axis.knob == Knob::shape) level.rows = values[i].value;
    if (axis.knob == Knob::cols) level.cols = values[i].value;
    if (axis.knob == Knob::shape) level.cols = values[i].cols;
    if (axis.knob == Knob::words_per_cycle) level.words_per_cycle = values[i].rate;
  }
  return arch;
}

Workload point_workload(const SweepRequest& request, std::size_t point, Workload workload) {
  const std::vector<KnobValue> values = point_values(request, point);
  Elements of_one;
  Elements of_all;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const SweepAxis& axis = request.vary[i];
    const Count bits = values[i].value;
    if (axis.knob != Knob::bits) continue;
    if (axis.tensor.empty()) {
      of_all.bits = {{"input", bits}, {"weight", bits}, {"output", bits}};
    } else {
      of_one.bits.emplace_back(axis.tensor, bits);
    }
  }
  return overridden(overridden(std::move(workload), of_all), of_one);
}

}  // namespace loopnest::inline study
