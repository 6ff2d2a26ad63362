// The numbers behind the panels, unrounded, under column names that are the same in every language.
#pragma once

#include "ui/panel.hpp"

namespace loopnest {

// Of the mapping that the page shows.
MakeTable counts_table, levels_table;

MakeTable histogram_table, percentiles_table, dataflows_table, pairs_table, pareto_table;

}  // namespace loopnest
