#include "study/hardware.hpp"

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

Count point_count(const SweepRequest& request) {
  Count count = 1;
  for (const SweepAxis& axis : request.vary) count = saturating_product(count, std::ssize(axis.values));
  return count;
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
    Level& level = arch.levels[level_named(arch, axis.level, "vary." + axis.name())];
    if (axis.knob == Knob::bytes) level = resized(std::move(level), values[i].value);
    if (axis.knob == Knob::rows || axis.knob == Knob::shape) level.rows = values[i].value;
    if (axis.knob == Knob::cols) level.cols = values[i].value;
    if (axis.knob == Knob::shape) level.cols = values[i].cols;
  }
  return arch;
}

}  // namespace loopnest::inline study
