// The panels of the Hardware page, and the tables that they save.
#pragma once

#include "ui/panel.hpp"

namespace loopnest::inline ui {

DrawPanel hardware_headline_panel, hardware_notices_panel, hardware_subject_panel, sweep_panel, curves_panel,
    heat_map_panel, front_panel, tune_panel, traffic_panel;
MakeTable sweep_table, tune_table, traffic_table;

}  // namespace loopnest::inline ui
