// `loopnest demo`: the lecture's three tables.
#include "catalog/presets.hpp"
#include "cli/output.hpp"
#include "cli/tables/report.hpp"
#include "cli/verbs.hpp"
#include "report/certainty.hpp"

namespace loopnest::inline cli {
namespace {

constexpr SearchOptions lecture_options{.padding = Padding::none, .slack = 0, .max_rf_factor = 64};

struct Comparison {
  CompareRequest request;
  CompareResult result;
};

// With no dataflows named, all six.
Comparison compare_on(const char* example_name, const std::vector<std::string>& names, unsigned threads) {
  const Workload& workload = example(example_name).workload;
  CompareRequest request{.workload = workload, .arch = arch_preset(default_arch), .options = lecture_options};
  for (const std::string& name : names) request.dataflows.push_back(parse_dataflow(name, workload));
  CompareJob job(request, threads);
  finish(job);
  return {request, job.result()};
}

// For the first demonstration or the third.
std::vector<Comparison> comparisons(int number, unsigned threads) {
  if (number == 3) return {compare_on("lecture-thin", {"K|N", "KM|N", "M|N"}, threads)};
  return {compare_on("lecture-prefill", {}, threads), compare_on("lecture-fc", {}, threads)};
}

SearchRequest blocking_request() {
  const Workload& workload = example("lecture-prefill").workload;
  SearchRequest request{workload, arch_preset(default_arch), parse_dataflow("K|N", workload), lecture_options};
  request.options.distribution = true;
  return request;
}

DataTable demo_data(int number, unsigned threads) {
  if (number == 2) {
    const SearchResult result = find_best(blocking_request());
    return percentiles_data({blocking_request(), &result}, {false, true});
  }
  const std::vector<Comparison> all = comparisons(number, threads);
  std::vector<SearchRow> rows;
  for (const auto& [request, result] : all) append(rows, search_rows(result, request));
  return searches_data(rows);
}

std::string gemm_text(const Workload& gemm) {
  return std::format("{}×{}×{}", gemm.dims[0].size, gemm.dims[1].size, gemm.dims[2].size);
}

void dataflows_demo(unsigned threads) {
  Table table{{left("Dataflow"), left("Name")}};
  std::string spreads;
  for (const auto& [request, result] : comparisons(1, threads)) {
    const Workload& workload = request.workload;
    const std::vector<CompareRow>& rows = result.rows;
    table.columns.insert(table.columns.end(), {gemm_text(workload) + " pJ/MAC", "PEs busy"});
    std::vector<double> energies;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (i == table.rows.size()) {
        table.rows.push_back({dataflow_text(rows[i].dataflow, workload), dataflow_name(rows[i].dataflow, workload)});
      }
      const Evaluation& best = rows[i].result->best;
      table.rows[i].insert(table.rows[i].end(), {decimal(best.pj_per_mac), percent(best.utilization)});
      energies.push_back(best.pj_per_mac);
    }
    const auto [least, most] = std::ranges::minmax(energies);
    spreads += std::format("On {}, the worst dataflow costs {} the best.\n", gemm_text(workload), times(most / least));
  }
  std::cout << "1. Does the dataflow matter? Each one, with the blocking that suits it best\n\n"
            << table << '\n'
            << spreads;
}

void blocking_demo() {
  const SearchRequest request = blocking_request();
  const Workload& workload = request.workload;
  const Distributions both = *find_best(request).distribution;
  std::cout << "2. Does the blocking matter? Every mapping of " << gemm_text(workload) << " under K|N\n\n";
  print_distributions(std::cout, both, request);
  std::cout << "\nWith the dataflow fixed, the median mapping costs "
            << times(percentile(both.mappings, 50).value / both.mappings.min) << " the best, and the worst "
            << times(both.mappings.max / both.mappings.min) << ".\n";
}

void replication_demo(unsigned threads) {
  const auto [request, result] = comparisons(3, threads).front();
  const Workload& workload = request.workload;
  const std::vector<CompareRow>& rows = result.rows;
  Table table{{left("Dataflow"), "PEs busy", "Cycles", "pJ/MAC", left("Best mapping")}};
  for (const CompareRow& row : rows) {
    const Evaluation& best = row.result->best;
    table.rows.push_back({dataflow_text(row.dataflow, workload), percent(best.utilization), grouped(best.cycles),
                          decimal(best.pj_per_mac), mapping_text(best.mapping, workload, arch_preset(default_arch))});
  }
  const Evaluation& plain = rows[0].result->best;
  const Evaluation& replicated = rows[1].result->best;
  std::cout << "3. What does the dataflow change? " << gemm_text(workload) << ", whose K cannot fill the rows\n\n"
            << table << "\nSharing the rows with M (replication) is "
            << times(real(plain.cycles) / real(replicated.cycles)) << " as fast, for "
            << times(replicated.total_pj / plain.total_pj) << " the energy.\n";
}

}  // namespace

void demo_verb(int number, const Flags& flags) {
  if (flags.csv) return print_csv(demo_data(number, flags.threads));
  std::cout << "Machine: " << machine_text(arch_preset(default_arch)) << ". Shapes are M×N×K.\n";
  const auto wanted = [&](int demo) {
    if (number != 0 && number != demo) return false;
    std::cout << '\n';
    return true;
  };
  if (wanted(1)) dataflows_demo(flags.threads);
  if (wanted(2)) blocking_demo();
  if (wanted(3)) replication_demo(flags.threads);
}

}  // namespace loopnest::inline cli
