// The tabs under a matrix multiply: its roofline, its time against M, a whole network, and the chip.
#pragma once

#include "ui/panel.hpp"

namespace loopnest {

void npu_roofline_panel(Ui& ui, Column& column, App& app);
void npu_steps_panel(Ui& ui, Column& column, App& app);
void npu_network_panel(Ui& ui, Column& column, App& app);
void npu_chip_panel(Ui& ui, Column& column, App& app);
void npu_derived_panel(Ui& ui, Column& column, App& app);

Table npu_roofline_table(App& app);
Table npu_steps_table(App& app);
Table npu_network_table(App& app);
Table npu_derived_table(App& app);

std::vector<Panel> chip_panels();

}  // namespace loopnest
