// The numbers behind the panels, unrounded, under column names that are the same in every language.
#pragma once

#include "ui/panel.hpp"

namespace loopnest {

// Of the mapping that the page shows.
Table counts_table(App& app);
Table levels_table(App& app);

Table histogram_table(App& app);
Table percentiles_table(App& app);
Table dataflows_table(App& app);
Table pairs_table(App& app);
Table pareto_table(App& app);

}  // namespace loopnest
