// The numbers of searches on one workload, in columns that every table of searches shares.
#include "api/codec.hpp"
#include "base/lists.hpp"
#include "report/certainty.hpp"
#include "report/labels.hpp"
#include "report/tables.hpp"

namespace loopnest::inline report {
namespace {

const Distribution& distribution_in(const SearchRow& search, bool blockings) {
  return blockings ? search.result->distribution->blockings : search.result->distribution->mappings;
}

std::string_view covered_by(const SearchRow& search) { return name_of(coverage_of(search.request), coverage_names); }

}  // namespace

void total_columns(DataTable& table, const Arch& arch) {
  table.columns({"macs", "energy_pj", "pj_per_mac", "cycles", "utilization", "optimal", "MAC_pj", "array_pj"});
  for (const Level& level : arch.levels) table.column(level.name + "_pj");
  chip_columns(table, arch);
}

void chip_columns(DataTable& table, const Arch& arch) {
  if (arch.static_mw) table.column("static_pj");
  if (is_systolic(arch)) table.column("fill_cycles");
  if (arch.clock_mhz) table.columns({"seconds", "mw", "tops_per_watt"});
}

void add_chip_total(DataTable& table, const Total& total) {
  table.add_if_next("static_pj", total.static_pj)
      .add_if_next("fill_cycles", total.fill_cycles)
      .add_if_next("seconds", total.seconds)
      .add_if_next("mw", total.mw())
      .add_if_next("tops_per_watt", total.tops_per_watt());
}

void add_total(DataTable& table, const Total& total) {
  table.add(total.macs, total.energy_pj, total.pj_per_mac(), total.cycles, total.utilization(), total.optimal,
            total.mac_pj, total.array_pj);
  for (const double pj : total.level_pj) table.add(pj);
  add_chip_total(table, total);
}

void access_columns(DataTable& table, const Arch& arch) {
  table.columns({"throughput", "compute_cycles", "array_hops"});
  for (const Level& level : arch.levels) {
    table.column(level.name + "_reads");
    table.column(level.name + "_writes");
  }
}

void add_accesses(DataTable& table, const Evaluation& evaluation, Count count) {
  const double runs = real(count);
  const double hops = sum_of(evaluation.counts.hops, real);
  table.skip_to("throughput").add(evaluation.throughput, runs * real(evaluation.compute_cycles), runs * hops);
  for (const auto& tiles : evaluation.counts.tiles) {
    table.add(runs * sum_of(tiles, [](const auto& tile) { return tile ? real(tile->reads()) : 0; }),
              runs * sum_of(tiles, [](const auto& tile) { return tile ? real(tile->writes()) : 0; }));
  }
}

DataTable searches_data(std::span<const SearchRow> searches) {
  DataTable table{"dataflow", "sizes"};
  total_columns(table, searches.front().request.arch);
  table.columns({"mapping", "error"});
  access_columns(table, searches.front().request.arch);
  table.columns({"input_words", "worst_pj_per_mac"});
  for (const auto& [request, result, error] : searches) {
    table.row(dataflow_text(request.dataflow, request.workload), sizes_text(request.workload));
    if (result == nullptr) {
      table.skip_to("error").add(error);
      continue;
    }
    add_total(table, total_of(*result, request.arch));
    table.add(mapping_text(result->best.mapping, request.workload, request.arch));
    add_accesses(table, result->best);
    table.add(result->best.counts.tiles[0][0]->tile);
    if (result->distribution) table.add(result->distribution->mappings.max);
  }
  return table;
}

DataTable pareto_data(const ParetoResult& result, const SearchRequest& request, const Evaluation* shown) {
  DataTable table{"cycles", "pj_per_mac", "utilization", "point", "bottleneck", "mapping", "optimal"};
  const auto add = [&](const char* name, const Evaluation& point) -> DataTable& {
    return table.row(point.cycles, point.pj_per_mac, point.utilization, name,
                     point.bottleneck ? request.arch.levels[*point.bottleneck].name.c_str() : "",
                     mapping_text(point.mapping, request.workload, request.arch));
  };
  for (const Evaluation& point : result.points) add("front", point).add(result.optimal);
  if (shown != nullptr) add("shown", *shown);
  return table;
}

DataTable histogram_data(std::span<const SearchRow> searches, bool blockings) {
  DataTable table{"part",  "dataflow", "from_pj_per_mac", "to_pj_per_mac", blockings ? "blockings" : "mappings",
                  "exact", "covers",   "example"};
  for (const SearchRow& search : searches) {
    const Distribution& all = distribution_in(search, blockings);
    const std::string dataflow = dataflow_text(search.request.dataflow, search.request.workload);
    const std::string_view covers = covered_by(search);
    if (&search == searches.data()) {
      for (const Bin& bin : all.bins)
        table.row("bin", dataflow, bin.from, bin.to, bin.count, all.exact, covers, bin.example);
      continue;
    }
    for (int rank = 0; rank < 100; rank += 25) {
      table.row("quartile", dataflow, percentile(all, rank).value, percentile(all, rank + 25).value, "", all.exact,
                covers);
    }
  }
  return table;
}

DataTable percentiles_data(const SearchRow& search, std::initializer_list<bool> of_blockings) {
  DataTable table{"percentile", "pj_per_mac", "ratio_to_best", "exact", "of", "count", "covers"};
  const std::string_view covers = covered_by(search);
  for (const bool blockings : of_blockings) {
    const Distribution& all = distribution_in(search, blockings);
    const auto add = [&](double rank, double pj) {
      table.row(rank, pj, pj / all.min, all.exact, blockings ? "blockings" : "mappings", all.count, covers);
    };
    add(0, all.min);
    for (const int rank : percentile_ranks) add(rank, percentile(all, rank).value);
    add(100, all.max);
    for (std::size_t i = 0; i < within_ratios.size(); ++i) add(100 * all.within.at(i), within_ratios.at(i) * all.min);
  }
  return table;
}

}  // namespace loopnest::inline report
