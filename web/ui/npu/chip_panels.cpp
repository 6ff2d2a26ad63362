#include "ui/npu/chip_panels.hpp"

#include "ui/network/panels.hpp"

namespace loopnest {

std::vector<Panel> chip_panels() {
  return {
      {"npu.roofline", Place::tab, npu_roofline_panel, 420, "roofline", {true, npu_roofline_table}, shows_matmul},
      {"npu.steps", Place::tab, npu_steps_panel, 420, "roofline", {true, npu_steps_table}, shows_matmul},
      {"network.picker", Place::tab, network_picker_panel, 240, "gemms", {}, shows_matmul},
      {"npu.network", Place::tab, npu_network_panel, 640, "gemms", {true, npu_network_table}, shows_matmul},
      {"npu.chip", Place::tab, npu_chip_panel, 640, "chip", {}, shows_matmul},
      {"npu.derived", Place::tab, npu_derived_panel, 270, "chip", {true, npu_derived_table}, shows_matmul},
  };
}

}  // namespace loopnest
