// Which of the tables of core/report each of Explore's panels saves.
#pragma once

#include "ui/panel.hpp"

namespace loopnest::inline ui {

// Of the mapping that the page shows.
MakeTable counts_table, transfers_table, time_table, roofline_table, pareto_table;

MakeTable costs_table, histogram_table, percentiles_table, dataflows_table, pairs_table;

}  // namespace loopnest::inline ui
