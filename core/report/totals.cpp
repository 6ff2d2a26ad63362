#include "report/totals.hpp"

namespace loopnest::inline report {

void total_columns(DataTable& table, const Arch& arch) {
  table.columns({"macs", "energy_pj", "pj_per_mac", "cycles", "utilization", "optimal", "MAC_pj", "array_pj"});
  for (const Level& level : arch.levels) table.column(level.name + "_pj");
}

void add_total(DataTable& table, const Total& total) {
  table.add(total.macs, total.energy_pj, total.pj_per_mac(), total.cycles, total.utilization(), total.optimal,
            total.mac_pj, total.array_pj);
  for (const double pj : total.level_pj) table.add(pj);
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
  double hops = 0;
  for (const Count of_tensor : evaluation.counts.hops) hops += real(of_tensor);
  table.skip_to("throughput").add(evaluation.throughput, runs * real(evaluation.compute_cycles), runs * hops);
  for (const auto& tiles : evaluation.counts.tiles) {
    double reads = 0;
    double writes = 0;
    for (const std::optional<TileCounts>& tile : tiles) {
      if (!tile) continue;
      reads += real(tile->reads());
      writes += real(tile->writes());
    }
    table.add(runs * reads, runs * writes);
  }
}

}  // namespace loopnest::inline report
