// `loopnest demo`: the lecture's three tables.
#include <algorithm>
#include <format>
#include <iostream>

#include "cli/figures.hpp"
#include "cli/report.hpp"
#include "cli/table.hpp"
#include "cli/verbs.hpp"
#include "model/presets.hpp"

namespace loopnest {
namespace {

constexpr SearchOptions lecture_options{.padding = Padding::none, .slack = 0, .max_rf_factor = 64};

// With no dataflows named, all six.
std::vector<CompareRow> compare_on(const Workload& workload, const std::vector<std::string>& names, unsigned threads) {
  CompareRequest request{.workload = workload, .arch = arch_preset(default_arch), .options = lecture_options};
  for (const std::string& name : names) request.dataflows.push_back(parse_dataflow(name, workload));
  CompareJob job(std::move(request), threads);
  finish(job);
  return job.result().rows;
}

std::string gemm_text(const Workload& gemm) {
  return std::format("{}×{}×{}", gemm.dims[0].size, gemm.dims[1].size, gemm.dims[2].size);
}

void dataflows_demo(unsigned threads) {
  Table table{{{"Dataflow", Align::left}, {"Name", Align::left}}};
  std::string spreads;
  for (const char* name : {"lecture-prefill", "lecture-fc"}) {
    const Workload& workload = example(name).workload;
    const std::vector<CompareRow> rows = compare_on(workload, {}, threads);
    table.columns.insert(table.columns.end(), {{gemm_text(workload) + " pJ/MAC"}, {"PEs busy"}});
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
  const Workload& workload = example("lecture-prefill").workload;
  SearchRequest request{workload, arch_preset(default_arch), parse_dataflow("K|N", workload), lecture_options};
  request.options.distribution = true;
  const Distributions both = *search(request).distribution;
  std::cout << "2. Does the blocking matter? Every mapping of " << gemm_text(workload) << " under K|N\n\n";
  print_distributions(std::cout, both);
  const auto median = std::ranges::find(percentile_ranks, 50) - percentile_ranks.begin();
  std::cout << "\nWith the dataflow fixed, the median mapping costs "
            << times(both.mappings.percentiles[median] / both.mappings.min) << " the best, and the worst "
            << times(both.mappings.max / both.mappings.min) << ".\n";
}

void replication_demo(unsigned threads) {
  const Workload& workload = example("lecture-thin").workload;
  const std::vector<CompareRow> rows = compare_on(workload, {"K|N", "KM|N", "M|N"}, threads);
  Table table{{{"Dataflow", Align::left}, {"PEs busy"}, {"Cycles"}, {"pJ/MAC"}, {"Best mapping", Align::left}}};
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

void demo_verb(int number, unsigned threads) {
  std::cout << "Machine: " << machine_text(arch_preset(default_arch)) << ". Shapes are M×N×K.\n";
  const auto wanted = [&](int demo) {
    if (number != 0 && number != demo) return false;
    std::cout << '\n';
    return true;
  };
  if (wanted(1)) dataflows_demo(threads);
  if (wanted(2)) blocking_demo();
  if (wanted(3)) replication_demo(threads);
}

}  // namespace loopnest
