#include "app/panel_ids.hpp"

#include "base/names.hpp"

namespace loopnest::inline app {

std::vector<std::string_view> panel_ids() {
  return split(
      "headline demos workload dataflow machine search nest array energy mappings percentiles compare pairs editor "
      "hierarchy time roofline pareto im2col costs assumptions builder difference replay counts hardware.headline "
      "hardware.subject hardware.sweep hardware.curves hardware.heat hardware.tune hardware.front hardware.traffic "
      "network.picker network.dataflow network.headline network.bars network.table network.compare network.gains "
      "npu.headline npu.shape npu.types npu.plan npu.times npu.buffers npu.waves npu.rules npu.roofline npu.steps "
      "npu.network npu.chip npu.derived npu.half transform.headline transform.examples transform.source "
      "transform.apply transform.steps transform.code transform.tree transform.space transform.dependences "
      "vector.headline vector.kernel vector.steps vector.picture vector.axes vector.cores",
      ' ');
}

}  // namespace loopnest::inline app
