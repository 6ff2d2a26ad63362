#include <array>
#include <cmath>
#include <limits>

#include "cli/output.hpp"
#include "cli/tables/report.hpp"
#include "report/certainty.hpp"

namespace loopnest::inline cli {
namespace {

std::string count_text(const Distribution& spread) {
  if (spread.exact) return exact_or_rough(spread.count);
  return std::format("about {} (a sample of {})", exact_or_rough(spread.count), grouped(spread.samples));
}

// About each side of an array that the dataflow gives only dimensions of size 1.
std::vector<Message> idle_side_notes(const Dataflow& dataflow, const Workload& workload) {
  std::vector<Message> notes;
  const auto check = [&](const std::vector<Dim>& dims, const char* side) {
    if (dims.empty() || std::ranges::any_of(dims, [&](Dim dim) { return workload.dims[dim].size > 1; })) return;
    const std::string& name = workload.dims[dims.front()].name;
    const bool batch = workload.kind == WorkloadKind::conv && name == "N";
    notes.push_back(message("dataflow_side_idle", "{dim} is 1, so the array uses only one of its {side}. {cure}",
                            {{"dim", name},
                             {"side", side},
                             {"cure", batch ? "A convolution's N is its batch; a GEMM's K|N is its C|K"
                                            : "Name another dimension, or use any"}},
                            "dataflow"));
  };
  for (const Unrolling& unrolling : dataflow) {
    check(unrolling.rows, "rows");
    check(unrolling.cols, "columns");
  }
  return notes;
}

void print_problem(std::ostream& out, const SearchRequest& request) {
  print_heading(out, problem_heading(request.workload, request.arch, request.options),
                idle_side_notes(request.dataflow, request.workload));
}

// Only where the slack was spent.
void print_slack(std::ostream& out, const SearchResult& result, const SearchOptions& options) {
  const double spent = (objective_value(result.best, options.objective) / result.least) - 1;
  if (!(spent > tie_tolerance)) return;
  const bool energy = options.objective == Objective::energy;
  out << std::format("\nSlack     the {} within {:g}% of the {}; it takes {:.2g}% more",
                     energy ? "fastest" : "least energy", 100 * options.slack,
                     energy ? "least energy" : "fewest cycles", 100 * spent);
}

}  // namespace

std::string dataflow_name(const Dataflow& dataflow, const Workload& workload) {
  return dataflow.empty() ? "" : std::string(stationary_name(stationary_kind(dataflow.back(), workload)));
}

std::string dataflow_label(const Dataflow& dataflow, const Workload& workload) {
  const auto empty = [](const Unrolling& array) { return !array.any && array.rows.empty() && array.cols.empty(); };
  const bool one_pe = !dataflow.empty() && std::ranges::all_of(dataflow, empty);
  return one_pe ? "none (one PE)" : with_dashes(dataflow_text(dataflow, workload));
}

std::string winning_dataflow(const Evaluation& evaluation, const Workload& workload, const Arch& arch) {
  return dataflow_label(dataflow_of(evaluation.mapping, arch), workload);
}

std::string proof_text(const SearchResult& result, Objective objective) {
  if (result.optimal) return "proven best";
  if (least_is_proven(result)) {
    if (objective == Objective::cycles) return "the fewest cycles are proven, and only the tie on energy is open";
    return std::format("the least {} is proven, and only its tie is open", name_of(objective, objective_names));
  }
  if (result.lower_bound <= 0) return "not proven best";
  // Rounded up, so that the claim stays true.
  const double ratio = objective_value(result.best, objective) / result.lower_bound;
  if (ratio < 2) return std::format("within {:.1f}% of optimal", std::ceil(1000 * (ratio - 1)) / 10);
  return "at most " + times(ratio < 10 ? std::ceil(100 * ratio) / 100 : std::ceil(ratio)) + " the optimum";
}

void print_distributions(std::ostream& out, const Distributions& both, const SearchRequest& request) {
  const auto& [mappings, blockings] = both;
  Table table{{left("pJ/MAC"), "Mappings", "÷ best", "Blockings", "÷ best"}};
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
      << "Blockings, each in its best order: " << count_text(blockings) << "\n";
  if (const Coverage coverage = coverage_of(request); coverage != Coverage::all) {
    constexpr std::array alike{"", "use the array", "pad", "use the array and pad"};
    out << "Only those that " << alike.at(static_cast<std::size_t>(coverage)) << " as the best does are counted\n";
  }
  out << "\n" << table;
}

void print_search(std::ostream& out, const SearchResult& result, const SearchRequest& request) {
  const Dataflow dataflow = dataflow_of(result.best.mapping, request.arch);
  const std::string name = dataflow_name(dataflow, request.workload);
  print_problem(out, request);
  out << search_line(request.options.objective, dataflow_label(request.dataflow, request.workload)) << ": "
      << proof_text(result, request.options.objective);
  if (result.ties > 1) out << ", one of " << exact_or_rough(*result.ties);
  if (!result.optimal) out << "; a larger --budget may " << (least_is_proven(result) ? "settle it" : "close the gap");
  print_slack(out, result, request.options);
  out << "\nDataflow  " << dataflow_label(dataflow, request.workload) << (name.empty() ? "" : " (" + name + ")")
      << "\n";
  print_evaluation(out, result.best, request.workload, request.arch);
  if (result.distribution) print_distributions(out << "\n", *result.distribution, request);
}

void print_comparison(std::ostream& out, const CompareResult& result, const CompareRequest& request) {
  const Objective objective = request.options.objective;
  double least = std::numeric_limits<double>::infinity();
  for (const CompareRow& row : result.rows) {
    if (row.result) least = std::min(least, objective_value(row.result->best, objective));
  }
  Table table{{left("Dataflow"), left("Name"), "pJ/MAC", "PEs busy", "Cycles", "Time",
               std::format("{} ÷ least", name_of(objective, objective_names)), "Worst pJ/MAC", left("Search"),
               left("Best mapping")}};
  for (const CompareRow& row : result.rows) {
    const std::string dataflow = dataflow_label(row.dataflow, request.workload);
    const std::string name = dataflow_name(row.dataflow, request.workload);
    if (!row.result) {
      table.rows.push_back({dataflow, name, "", "", "", "", "", "", "", row.error->text});
      continue;
    }
    const Evaluation& best = row.result->best;
    table.rows.push_back({dataflow, name, decimal(best.pj_per_mac), percent(best.utilization), grouped(best.cycles),
                          time_cell(best.seconds.value_or(0)), times(objective_value(best, objective) / least),
                          row.result->distribution ? decimal(row.result->distribution->mappings.max) : "",
                          row.result->optimal ? "" : proof_text(*row.result, objective),
                          mapping_text(best.mapping, request.workload, request.arch)});
  }
  out << problem_heading(request.workload, request.arch, request.options) << "\n" << table;
}

std::vector<SearchRow> search_rows(const CompareResult& result, const CompareRequest& request) {
  return mapped(result.rows, [&](const CompareRow& row) {
    return SearchRow{{request.workload, request.arch, row.dataflow, request.options},
                     row.result ? &*row.result : nullptr,
                     row.error ? row.error->text : ""};
  });
}

void print_pareto(std::ostream& out, const ParetoResult& result, const SearchRequest& request) {
  Table table{{"pJ/MAC", "Cycles", "Time", "PEs busy", left("Stalled by"), left("Mapping")}};
  for (const Evaluation& point : result.points) {
    table.rows.push_back({fixed(point.pj_per_mac, 4), grouped(point.cycles), time_cell(point.seconds.value_or(0)),
                          percent(point.utilization),
                          point.bottleneck ? request.arch.levels[*point.bottleneck].name : "",
                          mapping_text(point.mapping, request.workload, request.arch)});
  }
  print_problem(out, request);
  out << "Front     " << (result.optimal ? "proven whole" : "not proven whole; a larger --budget may find more")
      << "\n\n"
      << table;
}

void print_im2col(std::ostream& out, const SearchResult& conv, const SearchRequest& conv_request,
                  const SearchResult& gemm, const SearchRequest& gemm_request) {
  const Arch& arch = conv_request.arch;
  Table table{{left(""), "Convolution", "im2col GEMM"}};
  const auto add = [&](const std::string& name, const auto& cell) {
    table.rows.push_back({name, cell(conv, conv_request.workload), cell(gemm, gemm_request.workload)});
  };
  using Result = const SearchResult&;
  using Layer = const Workload&;
  add("Dataflow", [&](Result result, Layer layer) { return winning_dataflow(result.best, layer, arch); });
  add("Input words", [](Result result, Layer) { return grouped(result.best.counts.tiles[0][0]->tile); });
  add("pJ/MAC", [](Result result, Layer) { return decimal(result.best.pj_per_mac); });
  for (LevelId level = 0; level < arch.levels.size(); ++level) {
    add("  in " + arch.levels[level].name,
        [&](Result result, Layer layer) { return decimal(result.best.levels[level].energy_pj / real(layer.macs())); });
  }
  if (arch.static_mw)
    add("  static", [](Result result, Layer layer) { return decimal(result.best.static_pj / real(layer.macs())); });
  add("PEs busy", [](Result result, Layer) { return percent(result.best.utilization); });
  add("Cycles", [](Result result, Layer) { return grouped(result.best.cycles); });
  if (arch.clock_mhz) add("Time", [](Result result, Layer) { return time_cell(*result.best.seconds); });
  add("Search", [&](Result result, Layer) { return proof_text(result, conv_request.options.objective); });
  print_problem(out, conv_request);
  out << "im2col    " << sizes_text(gemm_request.workload) << "; making the copy is not counted\n\n"
      << table << "\nConvolution  " << mapping_text(conv.best.mapping, conv_request.workload, arch) << "\nim2col GEMM  "
      << mapping_text(gemm.best.mapping, gemm_request.workload, arch) << "\n";
}

}  // namespace loopnest::inline cli
