#include "cli/tables/report.hpp"

#include <algorithm>

#include "report/certainty.hpp"

namespace loopnest::inline cli {
namespace {

constexpr std::size_t layer_bar_cells = 10;

// Those that are not 1, unless all are.
std::string long_dims_text(const Workload& workload) {
  const auto dims = filtered(workload.dims, [](const Dimension& dim) { return dim.size > 1; });
  return sizes_text({.dims = dims.empty() ? workload.dims : dims});
}

// The columns from "pJ/MAC" to "Share".
void add_costs(std::vector<std::string>& row, const Total& part, const Total& whole, Objective objective) {
  const Amounts best = amounts_of(part, objective);
  row.insert(row.end(), {best.pj_per_mac.text(decimal), best.utilization.text(percent),
                         throughput_cell(part, whole.stalls()), best.cycles.text(exact_or_rough),
                         part.seconds > 0 ? Amount{part.seconds, best.cycles.certainty}.text(duration_text) : "",
                         best.energy_pj.text(decimal_energy),
                         percent(whole.energy_pj > 0 ? part.energy_pj / whole.energy_pj : 0)});
}

std::string loss_text(const Total& fixed_flow, const Total& free, Objective objective) {
  const double least = objective_value(free, objective);
  return least > 0 ? times(objective_value(fixed_flow, objective) / least) : "";
}

// The three columns before the last.
void set_group_cells(std::vector<std::string>& row, const LayerGroup& group, std::size_t layer,
                     const ShapeResult& shape) {
  if (shape.slice) row.end()[-2] = resident_text(*shape.slice);
  if (layer != group.first) return;
  row.end()[-4] = times(group.gain);
  row.end()[-3] = shared_text(group);
}

void print_fusion(std::ostream& out, const Fused& fused, Objective objective) {
  if (fused.groups.empty()) {
    out << "Fusion    no group that was found beats its layers alone\n";
    return;
  }
  out << std::format("Fusion    {} {} in {}; unfused, the network takes {} and {} cycles\n",
                     counted(std::ssize(fused.groups), "group gains", "groups gain"), times(fused.gain),
                     name_of(objective, objective_names), decimal_energy(fused.unfused.energy),
                     exact_or_rough(fused.unfused.cycles));
}

void print_energy_shares(std::ostream& out, const Total& total, const Arch& arch) {
  if (total.energy_pj <= 0) return;
  out << "\nEnergy    ";
  for (LevelId level = 0; level < arch.levels.size(); ++level) {
    out << arch.levels[level].name << " " << percent(total.level_pj[level] / total.energy_pj) << ", ";
  }
  out << "array " << percent(total.array_pj / total.energy_pj) << ", MAC " << percent(total.mac_pj / total.energy_pj);
  if (arch.static_mw) out << ", static " << percent(total.static_pj / total.energy_pj);
  out << "\n";
}

void print_time(std::ostream& out, const Total& total, const Arch& arch) {
  if (total.macs <= 0) return;
  if (is_systolic(arch)) {
    const auto shares = mapped(cycle_causes(total, arch), [&](const CycleCause& cause) {
      return std::format("{} {}", cause.name, percent(cause.cycles / total.cycles));
    });
    out << "Cycles    " << joined(shares) << "\n";
  }
  if (arch.clock_mhz) out << "Time      " << power_text(total.macs, total.energy_pj, total.seconds, ", ") << "\n";
}

}  // namespace

void print_network(std::ostream& out, const NetworkResult& result, const NetworkRequest& request,
                   const std::optional<NetworkResult>& free) {
  const Objective objective = request.options.objective;
  const Arch& arch = request.arch;
  Table table{{"#",
               left(""),
               left("Layer"),
               "Count",
               left("Sizes"),
               left("Dataflow"),
               "pJ/MAC",
               "PEs busy",
               "Of peak",
               "Cycles",
               "Time",
               "Energy",
               "Share",
               left(""),
               left("Best dataflow"),
               std::format("{} ÷ best", name_of(objective, objective_names)),
               "Gain",
               left("Shared loops"),
               left("Resident"),
               left("Remark")}};
  const std::vector<Layer>& layers = request.network.layers();
  double most_pj = 0;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (const auto& found = result.layer(i).result)
      most_pj = std::max(most_pj, total_of(*found, arch, layers[i].count).energy_pj);
  }
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer layer = request.layer(i);
    const ShapeResult& shape = result.layer(i);
    const LayerGroup* const group = result.group_of(i);
    std::vector<std::string> row{std::to_string(i + 1), group != nullptr ? bracket(i - group->first, group->steps) : "",
                                 layer_label(layer.name), layer.count > 1 ? grouped(layer.count) : "",
                                 long_dims_text(layer.workload)};
    if (shape.result) {
      const Total part = total_of(*shape.result, arch, layer.count);
      row.push_back(winning_dataflow(shape.result->best, layer.workload, arch));
      add_costs(row, part, result.total, objective);
      row.push_back(bar(part.energy_pj / most_pj, layer_bar_cells));
      if (free && free->runs_alone(i) && result.runs_alone(i)) {
        const SearchResult& best = *free->layer(i).result;
        row.push_back(winning_dataflow(best.best, layer.workload, arch));
        row.push_back(loss_text(part, total_of(best, arch, layer.count), objective));
      }
    }
    row.resize(table.columns.size());
    if (group != nullptr) set_group_cells(row, *group, i, shape);
    if (shape.error) row.back() = shape.error->text;
    if (shape.result && !shape.result->optimal)
      row.back() = shape.slice ? "not proven" : proof_text(*shape.result, objective);
    table.rows.push_back(std::move(row));
  }
  std::vector<std::string> last{"", "", "total", "", "", ""};
  add_costs(last, result.total, result.total, objective);
  // Totals over different layers say nothing of each other.
  if (free && free->failed == result.failed)
    last.insert(last.end(), {"", "", loss_text(result.total, free->total, objective)});
  if (result.total.macs > 0) table.rows.push_back(std::move(last));

  out << search_line(objective, with_dashes(request.dataflow)) << ": ";
  if (result.failed > 0) {
    out << grouped(result.failed) << " of the layers cannot be mapped, and the total leaves them out";
  } else {
    const std::string each = request.fuse ? "every layer and group" : "every layer";
    out << (result.total.optimal ? each + " proven best" : "not " + each + " is proven; a larger --budget may help");
  }
  out << "\n";
  if (result.fused) print_fusion(out, *result.fused, objective);
  out << "\n" << table;
  print_energy_shares(out, result.total, arch);
  print_time(out, result.total, arch);
}

std::string throughput_cell(const Total& total, bool any_stall) { return any_stall ? percent(total.throughput) : ""; }

}  // namespace loopnest::inline cli
