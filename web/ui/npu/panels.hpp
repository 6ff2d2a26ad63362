// The NPU page's panels about one matrix multiply and its plan.
#pragma once

#include "ui/panel.hpp"

namespace loopnest {

void matmul_headline_panel(Ui& ui, Column& column, App& app);
void matmul_notices_panel(Ui& ui, Column& column, App& app);
void matmul_shape_panel(Ui& ui, Column& column, App& app);
void matmul_types_panel(Ui& ui, Column& column, App& app);
void matmul_plan_panel(Ui& ui, Column& column, App& app);
void matmul_times_panel(Ui& ui, Column& column, App& app);
void matmul_buffers_panel(Ui& ui, Column& column, App& app);
void matmul_waves_panel(Ui& ui, Column& column, App& app);
void matmul_rules_panel(Ui& ui, Column& column, App& app);

Table matmul_plans_table(App& app);
Table matmul_buffers_table(App& app);

}  // namespace loopnest
