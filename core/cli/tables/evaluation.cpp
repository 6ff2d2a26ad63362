#include <utility>

#include "cli/output.hpp"
#include "cli/tables/report.hpp"

namespace loopnest::inline cli {
namespace {

constexpr std::size_t share_cells = 20;

Table energy_table(const Evaluation& evaluation, const Workload& workload, const Arch& arch) {
  const bool widths = has_widths(workload, arch);
  Table table{{left("Level"), "Holds", "Accesses", "In words", widths ? "pJ a word" : "pJ each", "pJ a write", "Cycles",
               "pJ/MAC", "Share", left("")}};
  const auto add = [&](std::vector<std::string> row, double pj) {
    const double share = evaluation.total_pj > 0 ? pj / evaluation.total_pj : 0;
    row.resize(table.columns.size() - 3);
    row.insert(row.end(), {decimal(pj / real(evaluation.macs)), percent(share), bar(share, share_cells)});
    table.rows.push_back(std::move(row));
  };
  const auto in_words = [&](double words) { return widths ? exact_or_rough(words) : ""; };
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    const Level& level = arch.levels[id];
    const LevelCost& cost = evaluation.levels[id];
    const std::string holds = level.bytes ? rounded_bytes(cost.bytes_used) + " of " + bytes_text(*level.bytes) : "";
    add({level.name, holds, grouped(cost.accesses), in_words(cost.words), decimal(cost.access_pj),
         level.write_pj ? decimal(cost.write_pj) : "", cost.cycles ? grouped(*cost.cycles) : ""},
        cost.energy_pj);
  }
  const Count hops = sum_of(evaluation.counts.hops);
  const double hopping_words = sum_of(evaluation.counts.transfers, [&](const Transfer& transfer) {
    return real(transfer.hops()) * moved_width(workload, arch, transfer.parent, transfer.tensor);
  });
  add({"array", "", grouped(hops), in_words(hopping_words), decimal(hop_pj(arch))}, evaluation.array_pj);
  add({"MAC", "", grouped(evaluation.padded_macs), "", decimal(mac_pj(workload, arch))}, evaluation.mac_pj);
  if (arch.static_mw) add({"static"}, evaluation.static_pj);
  return table;
}

// Of each further tile, where it slides.
std::string new_words_cell(const Evaluation& evaluation, LevelId level, TensorId tensor) {
  for (const Transfer& transfer : evaluation.counts.transfers) {
    if (transfer.child != level || transfer.tensor != tensor) continue;
    if (transfer.slide != Slide{}) return grouped(transfer.slide.child_tile);
  }
  return "";
}

std::string fill_text(const Evaluation& evaluation) {
  const SystolicTime& time = *evaluation.systolic;
  const std::string start = "Fill and drain take " + grouped(time.cycles - evaluation.compute_cycles) +
                            " cycles: " + counted(time.passes, "pass", "passes");
  if (!time.overlapped)
    return std::format("{} × ({} to load + {} to cross the array)", start, grouped(time.load), grouped(time.skew));
  return std::format("{}, each loaded in {} while the last one runs, and {} to cross the array", start,
                     grouped(time.load), grouped(time.skew));
}

Table tile_table(const Evaluation& evaluation, const Workload& workload, const Arch& arch) {
  Table table{{left("Level"), left("Tensor"), "Width", "Tile", "New in it", "Loads", "Reads", "Writes", "pJ/MAC",
               left("Stays put over")}};
  const bool widths = has_widths(workload, arch);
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
      table.rows.push_back({std::exchange(name, ""), workload.tensors[tensor].name,
                            widths ? short_decimal(mean_width(evaluation, workload, arch, level, tensor), 4) : "",
                            grouped(counts->tile), new_words_cell(evaluation, level, tensor), grouped(counts->loads),
                            grouped(counts->reads()), grouped(counts->writes()), decimal(pj / real(evaluation.macs)),
                            joined(loops)});
    }
  }
  return table;
}

}  // namespace

std::string time_cell(double seconds) { return seconds > 0 ? duration_text(seconds) : ""; }

std::string power_text(double macs, double pj, double seconds, std::string_view between) {
  return joined(
      {duration_text(seconds), decimal_power(milliwatts(pj, seconds)), decimal(tops_per_watt(macs, pj)) + " TOPS/W"},
      between);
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
  } else if (evaluation.systolic) {
    out << ", at " << percent(evaluation.throughput) << " of peak";
  }
  if (evaluation.seconds)
    out << "\n  " << power_text(real(evaluation.macs), evaluation.total_pj, *evaluation.seconds, "    ");
  if (evaluation.systolic) out << "\n  " << fill_text(evaluation);
  if (const Count skipped = evaluation.steps - evaluation.compute_cycles; skipped > 0) {
    out << "\n  Skipping zeros saves the array " << grouped(skipped) << " of " << grouped(evaluation.steps) << " steps";
  }
  out << "\n\n" << energy_table(evaluation, workload, arch) << "\n" << tile_table(evaluation, workload, arch);
  if (!evaluation.warnings.empty()) print_notes(out << "\n", evaluation.warnings);
}

}  // namespace loopnest::inline cli
