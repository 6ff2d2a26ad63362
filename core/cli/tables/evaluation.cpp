#include <numeric>
#include <utility>

#include "cli/output.hpp"
#include "cli/tables/report.hpp"

namespace loopnest::inline cli {
namespace {

constexpr std::size_t share_cells = 20;

Table energy_table(const Evaluation& evaluation, const Arch& arch) {
  Table table{{left("Level"), "Holds", "Accesses", "pJ each", "Cycles", "pJ/MAC", "Share", left("")}};
  const auto add = [&](std::vector<std::string> row, double pj) {
    const double share = evaluation.total_pj > 0 ? pj / evaluation.total_pj : 0;
    row.insert(row.end(), {decimal(pj / real(evaluation.macs)), percent(share), bar(share, share_cells)});
    table.rows.push_back(std::move(row));
  };
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    const Level& level = arch.levels[id];
    const LevelCost& cost = evaluation.levels[id];
    const std::string holds = level.bytes ? rounded_bytes(cost.bytes_used) + " of " + bytes_text(*level.bytes) : "";
    add({level.name, holds, grouped(cost.accesses), decimal(cost.access_pj), cost.cycles ? grouped(*cost.cycles) : ""},
        cost.energy_pj);
  }
  const Count hops = std::reduce(evaluation.counts.hops.begin(), evaluation.counts.hops.end());
  add({"array", "", grouped(hops), decimal(hop_pj(arch)), ""}, evaluation.array_pj);
  add({"MAC", "", grouped(evaluation.padded_macs), decimal(mac_pj(arch)), ""}, evaluation.mac_pj);
  return table;
}

Table tile_table(const Evaluation& evaluation, const Workload& workload, const Arch& arch) {
  Table table{{left("Level"), left("Tensor"), "Tile", "Loads", "Reads", "Writes", "pJ/MAC", left("Stays put over")}};
  const Nest nest = flatten(evaluation.mapping);
  for (LevelId level = 0; level < arch.levels.size(); ++level) {
    std::string name = arch.levels[level].name;
    for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
      const std::optional<TileCounts>& counts = evaluation.counts.tiles[level][tensor];
      if (!counts) continue;
      const auto loops =
          mapped(stationarity(nest, workload.tensors[tensor], level).stationary, [&](std::size_t position) {
            return std::format("{} {}", lower(workload.dims[nest[position].dim].name), nest[position].bound);
          });
      const double pj = evaluation.levels[level].tensor_pj[tensor];
      table.rows.push_back({std::exchange(name, ""), workload.tensors[tensor].name, grouped(counts->tile),
                            grouped(counts->loads), grouped(counts->reads()), grouped(counts->writes()),
                            decimal(pj / real(evaluation.macs)), joined(loops)});
    }
  }
  return table;
}

}  // namespace

std::string problem_heading(const Workload& workload, const Arch& arch) {
  return std::format("Workload  {}\nSizes     {} ({} MACs)\nMachine   {}\n", statement(workload), sizes_text(workload),
                     grouped(workload.macs()), machine_text(arch));
}

void print_misfits(std::ostream& out, const std::vector<Message>& problems) {
  for (const Message& problem : problems) out << "Does not fit: " << problem.text << "\n";
  if (!problems.empty()) out << "\n";
}

void print_evaluation(std::ostream& out, const Evaluation& evaluation, const Workload& workload, const Arch& arch) {
  out << "Mapping   " << mapping_text(evaluation.mapping, workload, arch) << "\n\n  "
      << (evaluation.fits ? "" : "If it did fit: ") << decimal(evaluation.pj_per_mac) << " pJ/MAC    "
      << percent(evaluation.utilization) << " of PEs busy    " << grouped(evaluation.cycles) << " cycles";
  if (evaluation.bottleneck) {
    out << ", stalled by " << arch.levels[*evaluation.bottleneck].name << " to " << percent(evaluation.throughput)
        << " of peak";
  }
  out << "\n\n" << energy_table(evaluation, arch) << "\n" << tile_table(evaluation, workload, arch);
  if (!evaluation.warnings.empty()) print_notes(out << "\n", evaluation.warnings);
}

}  // namespace loopnest::inline cli
