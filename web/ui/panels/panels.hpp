// One function a panel, each in the file of its name.
#pragma once

#include "app/app.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest {

void demos_panel(Ui& ui, Column& column, App& app);
void workload_panel(Ui& ui, Column& column, App& app);
void dataflow_panel(Ui& ui, Column& column, App& app);
void machine_panel(Ui& ui, Column& column, App& app);
void search_panel(Ui& ui, Column& column, App& app);

void headline_panel(Ui& ui, Column& column, App& app);
void notices_panel(Ui& ui, Column& column, App& app);
void nest_panel(Ui& ui, Column& column, App& app);
void array_panel(Ui& ui, Column& column, App& app);
void energy_panel(Ui& ui, Column& column, App& app);

void mappings_panel(Ui& ui, Column& column, App& app);
void percentiles_panel(Ui& ui, Column& column, App& app);
void compare_panel(Ui& ui, Column& column, App& app);
void pairs_panel(Ui& ui, Column& column, App& app);
void editor_panel(Ui& ui, Column& column, App& app);
void hierarchy_panel(Ui& ui, Column& column, App& app);
void time_panel(Ui& ui, Column& column, App& app);
void roofline_panel(Ui& ui, Column& column, App& app);
void pareto_panel(Ui& ui, Column& column, App& app);
void im2col_panel(Ui& ui, Column& column, App& app);
void costs_panel(Ui& ui, Column& column, App& app);
void assumptions_panel(Ui& ui, Column& column, App& app);

}  // namespace loopnest
