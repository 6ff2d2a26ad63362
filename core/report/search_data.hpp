// The numbers of searches on one workload, in columns that every table of searches shares.
#pragma once

#include <span>
#include <string>

#include "report/data_table.hpp"
#include "study/network.hpp"
#include "study/pareto.hpp"

namespace loopnest::inline report {

// The error of a row that a stopped search did not reach.
inline constexpr const char* not_searched = "not searched";

// From "macs" to each level's energy.
void total_columns(DataTable& table, const Arch& arch);
void add_total(DataTable& table, const Total& total);

// From "throughput" to each level's reads and writes, for `count` runs of a mapping.
void access_columns(DataTable& table, const Arch& arch);
void add_accesses(DataTable& table, const Evaluation& evaluation, Count count = 1);

struct SearchRow {
  SearchRequest request;
  const SearchResult* result = nullptr;
  std::string error;  // in place of a result
};

// The best mapping of each. There is at least one, and all are on one machine.
DataTable searches_data(std::span<const SearchRow> searches);

// `shown` is a mapping to set beside the front.
DataTable pareto_data(const ParetoResult& result, const SearchRequest& request, const Evaluation* shown = nullptr);

// These take searches with their distributions, over all mappings or over blockings.
// The bins of the first, and the quartiles of each of the others.
DataTable histogram_data(std::span<const SearchRow> searches, bool blockings);
DataTable percentiles_data(const SearchRow& search, std::initializer_list<bool> of_blockings);

}  // namespace loopnest::inline report
