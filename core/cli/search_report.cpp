#include <algorithm>
#include <cmath>
#include <format>
#include <limits>

#include "cli/figures.hpp"
#include "cli/report.hpp"
#include "cli/table.hpp"

namespace loopnest {
namespace {

std::string count_text(const Distribution& spread) {
  if (spread.exact) return exact_or_rough(spread.count);
  return std::format("about {} (a sample of {})", exact_or_rough(spread.count), grouped(spread.samples));
}

}  // namespace

std::string dataflow_name(const Dataflow& dataflow, const Workload& workload) {
  return dataflow.empty() ? "" : std::string(stationary_name(stationary_kind(dataflow.back(), workload)));
}

std::string winning_dataflow(const Evaluation& evaluation, const Workload& workload, const Arch& arch) {
  return dataflow_text(dataflow_of(evaluation.mapping, arch), workload);
}

std::string proof_text(const SearchResult& result, Objective objective) {
  if (result.optimal) return "proven best";
  if (result.lower_bound <= 0) return "not proven best";
  // Rounded up, so that the claim stays true.
  const double gap = objective_value(result.best, objective) / result.lower_bound - 1;
  return std::format("within {:.1f}% of optimal", std::ceil(1000 * gap) / 10);
}

void print_distributions(std::ostream& out, const Distributions& both) {
  const auto& [mappings, blockings] = both;
  Table table{{{"pJ/MAC", Align::left}, {"Mappings"}, {"÷ best"}, {"Blockings"}, {"÷ best"}}};
  const auto add = [&](const std::string& name, double mapping, double blocking) {
    table.rows.push_back(
        {name, decimal(mapping), times(mapping / mappings.min), decimal(blocking), times(blocking / blockings.min)});
  };
  add("best", mappings.min, blockings.min);
  for (std::size_t i = 0; i < percentile_ranks.size(); ++i) {
    add(std::format("percentile {}", percentile_ranks[i]), mappings.percentiles[i], blockings.percentiles[i]);
  }
  add("worst", mappings.max, blockings.max);
  for (std::size_t i = 0; i < within_ratios.size(); ++i) {
    table.rows.push_back(
        {std::format("within {}×", within_ratios[i]), percent(mappings.within[i]), "", percent(blockings.within[i])});
  }
  out << "Mappings that fit, in every loop order: " << count_text(mappings) << "\n"
      << "Blockings, each in its best order: " << count_text(blockings) << "\n\n"
      << table;
}

void print_search(std::ostream& out, const SearchResult& result, const SearchRequest& request) {
  const Dataflow dataflow = dataflow_of(result.best.mapping, request.arch);
  const std::string name = dataflow_name(dataflow, request.workload);
  print_problem(out, request.workload, request.arch);
  out << "Search    " << name_of(request.options.objective, objective_names) << ", dataflow "
      << dataflow_text(request.dataflow, request.workload) << ": " << proof_text(result, request.options.objective);
  if (result.ties > 1) out << ", one of " << exact_or_rough(*result.ties);
  if (!result.optimal) out << "; a larger --budget may close the gap";
  out << "\n";
  if (!dataflow.empty()) {
    out << "Dataflow  " << dataflow_text(dataflow, request.workload) << (name.empty() ? "" : " (" + name + ")") << "\n";
  }
  print_evaluation(out, result.best, request.workload, request.arch);
  if (result.distribution) print_distributions(out << "\n", *result.distribution);
}

void print_comparison(std::ostream& out, const CompareResult& result, const CompareRequest& request) {
  const Objective objective = request.options.objective;
  double least = std::numeric_limits<double>::infinity();
  for (const CompareRow& row : result.rows) {
    if (row.result) least = std::min(least, objective_value(row.result->best, objective));
  }
  Table table{{{"Dataflow", Align::left},
               {"Name", Align::left},
               {"pJ/MAC"},
               {"PEs busy"},
               {"Cycles"},
               {std::format("{} ÷ least", name_of(objective, objective_names))},
               {"Worst pJ/MAC"},
               {"Search", Align::left},
               {"Best mapping", Align::left}}};
  for (const CompareRow& row : result.rows) {
    const std::string dataflow = dataflow_text(row.dataflow, request.workload);
    const std::string name = dataflow_name(row.dataflow, request.workload);
    if (!row.result) {
      table.rows.push_back({dataflow, name, "", "", "", "", "", "", row.error->text});
      continue;
    }
    const Evaluation& best = row.result->best;
    table.rows.push_back({dataflow, name, decimal(best.pj_per_mac), percent(best.utilization), grouped(best.cycles),
                          times(objective_value(best, objective) / least),
                          row.result->distribution ? decimal(row.result->distribution->mappings.max) : "",
                          row.result->optimal ? "" : proof_text(*row.result, objective),
                          mapping_text(best.mapping, request.workload, request.arch)});
  }
  print_problem(out, request.workload, request.arch);
  out << "\n" << table;
}

void print_pareto(std::ostream& out, const ParetoResult& result, const SearchRequest& request) {
  Table table{{{"pJ/MAC"}, {"Cycles"}, {"PEs busy"}, {"Stalled by", Align::left}, {"Mapping", Align::left}}};
  for (const Evaluation& point : result.points) {
    table.rows.push_back({std::format("{:.4f}", point.pj_per_mac), grouped(point.cycles), percent(point.utilization),
                          point.bottleneck ? request.arch.levels[*point.bottleneck].name : "",
                          mapping_text(point.mapping, request.workload, request.arch)});
  }
  print_problem(out, request.workload, request.arch);
  out << "Front     " << (result.optimal ? "proven whole" : "not proven whole; a larger --budget may find more")
      << "\n\n"
      << table;
}

void print_im2col(std::ostream& out, const SearchResult& conv, const SearchRequest& conv_request,
                  const SearchResult& gemm, const SearchRequest& gemm_request) {
  const Arch& arch = conv_request.arch;
  Table table{{{"", Align::left}, {"Convolution"}, {"im2col GEMM"}}};
  const auto add = [&](const std::string& name, const auto& cell) {
    table.rows.push_back({name, cell(conv, conv_request.workload), cell(gemm, gemm_request.workload)});
  };
  using Result = const SearchResult&;
  using Layer = const Workload&;
  add("Dataflow", [&](Result result, Layer layer) { return winning_dataflow(result.best, layer, arch); });
  add("Input words", [](Result result, Layer) { return grouped(result.best.counts.tiles[0][0]->tile); });
  add("pJ/MAC", [](Result result, Layer) { return decimal(result.best.pj_per_mac); });
  for (LevelId level = 0; level < arch.levels.size(); ++level) {
    add("  in " + arch.levels[level].name, [&](Result result, Layer layer) {
      return decimal(result.best.levels[level].energy_pj / static_cast<double>(layer.macs()));
    });
  }
  add("PEs busy", [](Result result, Layer) { return percent(result.best.utilization); });
  add("Cycles", [](Result result, Layer) { return grouped(result.best.cycles); });
  add("Search", [&](Result result, Layer) { return proof_text(result, conv_request.options.objective); });
  print_problem(out, conv_request.workload, arch);
  out << "im2col    " << sizes_text(gemm_request.workload) << "; making the copy is not counted\n\n"
      << table << "\nConvolution  " << mapping_text(conv.best.mapping, conv_request.workload, arch) << "\nim2col GEMM  "
      << mapping_text(gemm.best.mapping, gemm_request.workload, arch) << "\n";
}

}  // namespace loopnest
