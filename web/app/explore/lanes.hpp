// Which dataflows the page offers and compares.
#pragma once

#include <vector>

#include "app/state.hpp"

namespace loopnest::inline app {

// The usual name of what a dataflow does on the innermost array.
Stationary dataflow_kind(const Dataflow& dataflow, const Workload& workload);

// One dataflow for each usual name that the workload has: weight, output, input and row stationary.
std::vector<Dataflow> named_dataflows(const Workload& workload, const Arch& arch);

// The view's own list; or else every pair where there are few, and the named ones with the widest others where there
// are many. The state's dataflow is always among them.
std::vector<Dataflow> lanes(const State& state);

// A dimension of size 1 has nothing to unroll.
std::vector<Dim> unrollable(const Workload& workload);

// Each of those on the rows with each on the columns, row by row.
std::vector<Dataflow> grid_dataflows(const SearchRequest& request);

}  // namespace loopnest::inline app
