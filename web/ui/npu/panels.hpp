// The NPU page's panels about a matrix multiply: its plan, and the tabs under that.
#pragma once

#include "ui/panel.hpp"

namespace loopnest::inline ui {

DrawPanel matmul_headline_panel, matmul_notices_panel, matmul_shape_panel, matmul_types_panel, matmul_plan_panel,
    matmul_times_panel, matmul_buffers_panel, matmul_waves_panel, matmul_rules_panel;
DrawPanel npu_roofline_panel, npu_steps_panel, npu_network_panel, npu_chip_panel, npu_derived_panel;
MakeTable matmul_plans_table, matmul_buffers_table, npu_roofline_table, npu_steps_table, npu_network_table,
    npu_derived_table;

}  // namespace loopnest::inline ui
