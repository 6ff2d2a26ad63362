// The panels of the Hardware page, and the tables that they save.
#pragma once

#include "ui/panel.hpp"

namespace loopnest {

void hardware_headline_panel(Ui& ui, Column& column, App& app);
void hardware_notices_panel(Ui& ui, Column& column, App& app);
void hardware_subject_panel(Ui& ui, Column& column, App& app);
void sweep_panel(Ui& ui, Column& column, App& app);
void curves_panel(Ui& ui, Column& column, App& app);
void heat_map_panel(Ui& ui, Column& column, App& app);
void front_panel(Ui& ui, Column& column, App& app);
void tune_panel(Ui& ui, Column& column, App& app);
void traffic_panel(Ui& ui, Column& column, App& app);

Table sweep_table(App& app);
Table tune_table(App& app);
Table traffic_table(App& app);

}  // namespace loopnest
