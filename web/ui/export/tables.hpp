// The numbers behind the panels, unrounded, under column names that are the same in every language.
#pragma once

#include <vector>

#include "app/app.hpp"
#include "formats/csv.hpp"

namespace loopnest {

// The first row names the columns. It is empty while its search has not answered.
using Table = std::vector<std::vector<CsvCell>>;

// Of the mapping that the page shows.
Table counts_table(App& app);
Table levels_table(App& app);

Table histogram_table(App& app);
Table percentiles_table(App& app);
Table dataflows_table(App& app);
Table pairs_table(App& app);
Table pareto_table(App& app);

}  // namespace loopnest
