// The columns that every table of searches has, so that they have the same names in each.
#pragma once

#include "report/data_table.hpp"
#include "study/network.hpp"

namespace loopnest::inline report {

// The error of a row that a stopped search did not reach.
inline constexpr const char* not_searched = "not searched";

// From "macs" to each level's energy.
void total_columns(DataTable& table, const Arch& arch);
void add_total(DataTable& table, const Total& total);

// From "throughput" to each level's reads and writes, for `count` runs of a mapping.
void access_columns(DataTable& table, const Arch& arch);
void add_accesses(DataTable& table, const Evaluation& evaluation, Count count = 1);

}  // namespace loopnest::inline report
