// Explore's panels. Other pages borrow some.
#pragma once

#include "ui/panel.hpp"

namespace loopnest::inline ui {

DrawPanel demos_panel, workload_panel, dataflow_panel, machine_panel, search_panel;
DrawPanel headline_panel, notices_panel, nest_panel, array_panel, energy_panel;
DrawPanel mappings_panel, percentiles_panel, compare_panel, pairs_panel, editor_panel, hierarchy_panel, time_panel,
    roofline_panel, pareto_panel, im2col_panel, costs_panel, assumptions_panel;
// In practice/ and replay/.
DrawPanel builder_panel, difference_panel, replay_panel, counts_panel;

// Of the mapping that the page shows.
MakeTable counts_table, transfers_table, time_table, roofline_table, pareto_table;
MakeTable costs_table, histogram_table, percentiles_table, dataflows_table, pairs_table, im2col_table;

}  // namespace loopnest::inline ui
