#include "cli/verbs.hpp"

#include <algorithm>
#include <iostream>

#include "api/chip_codec.hpp"
#include "cli/figures.hpp"
#include "cli/matmul_report.hpp"
#include "cli/progress.hpp"
#include "cli/report.hpp"
#include "cli/table.hpp"
#include "model/built_in_networks.hpp"
#include "model/names.hpp"
#include "model/presets.hpp"
#include "npu/vector_statement.hpp"

namespace loopnest {
namespace {

// The hint needs only a better mapping, not the best, so its search is short.
constexpr Count hint_budget = 20'000'000;
constexpr double worth_a_hint = 0.95;

void hint_at_padding(const Evaluation& best, SearchRequest request) {
  SearchOptions& options = request.options;
  if (options.padding) return;
  options.padding = true;
  options.distribution = false;
  options.budget = std::min(options.budget, hint_budget);
  const Evaluation padded = solve<SearchJob>(request).best;
  if (objective_value(padded, options.objective) >= worth_a_hint * objective_value(best, options.objective)) return;
  const bool rounds_up = padded.padded_macs > padded.macs;
  if (!rounds_up && (options.fill == Fill::best || request.dataflow.empty())) return;
  std::cout << "\nHint: " << (rounds_up ? "--padding lets sizes round up, which" : "--fill best") << " reaches "
            << decimal(padded.pj_per_mac) << " pJ/MAC and " << grouped(padded.cycles) << " cycles, with "
            << percent(padded.utilization) << " of PEs busy\n";
}

void search_with_im2col(const SearchRequest& conv, const Flags& flags) {
  if (conv.workload.kind != WorkloadKind::conv) fail("im2col_needs_conv", "--im2col needs a convolution");
  SearchRequest gemm = conv;
  gemm.workload = im2col(conv.workload);
  gemm.dataflow = carry_over(conv.dataflow, conv.workload, gemm.workload, conv.arch);
  // The GEMM's tensors have other names, but the same roles.
  for (Level& level : gemm.arch.levels) {
    if (!level.keeps) continue;
    std::vector<std::string> roles;
    for (TensorId tensor = 0; tensor < conv.workload.tensors.size(); ++tensor) {
      if (keeps(level, conv.workload, tensor)) roles.push_back(tensor_role(conv.workload, tensor));
    }
    level.keeps = std::move(roles);
  }
  if (flags.print_request || flags.json) {
    for (const SearchRequest& request : {conv, gemm}) {
      print_json(flags.print_request ? encode(request) : encode(solve<SearchJob>(request), request));
    }
  } else {
    print_im2col(std::cout, solve<SearchJob>(conv), conv, solve<SearchJob>(gemm), gemm);
  }
}

}  // namespace

void print_json(const Json& json) { std::cout << json.text() << '\n'; }

void search_verb(const Flags& flags) {
  const SearchRequest request = search_request(flags);
  if (flags.im2col) return search_with_im2col(request, flags);
  if (flags.print_request) return print_json(encode(request));
  const SearchResult result = solve<SearchJob>(request);
  if (flags.json) return print_json(encode(result, request));
  print_search(std::cout, result, request);
  std::cout.flush();
  hint_at_padding(result.best, request);
}

void evaluate_verb(const Flags& flags) {
  const EvaluateRequest request = evaluate_request(flags);
  if (flags.print_request) return print_json(encode(request));
  const Evaluation evaluation = evaluate(request.workload, request.arch, request.mapping);
  if (flags.json) return print_json(encode(evaluation, request.workload, request.arch, versioned()));
  print_problem(std::cout, request.workload, request.arch);
  print_evaluation(std::cout, evaluation, request.workload, request.arch);
}

void compare_verb(const Flags& flags) {
  const CompareRequest request = compare_request(flags);
  if (flags.print_request) return print_json(encode(request));
  const CompareResult result = solve<CompareJob>(request, flags.threads);
  if (flags.json) return print_json(encode(result, request));
  print_comparison(std::cout, result, request);
}

void pareto_verb(const Flags& flags) {
  const SearchRequest request = search_request(flags);
  if (flags.print_request) return print_json(encode(ParetoRequest{request}));
  const ParetoResult result = solve<ParetoJob>(request);
  if (flags.json) return print_json(encode(result, request));
  print_pareto(std::cout, result, request);
}

void list_verb() {
  Table layers{{{"--example", Align::left}, {"What it is", Align::left}, {"Sizes", Align::left}}};
  for (const Example& layer : examples()) {
    layers.rows.push_back({layer.name, layer.title.text, sizes_text(layer.workload)});
  }
  Table networks{{{"Network", Align::left}, {"What it is", Align::left}, {"Layers"}, {"MACs"}, {"Takes", Align::left}}};
  for (const BuiltInNetwork& entry : built_in_networks()) {
    const Network network = built_in_network(entry.name);
    std::vector<std::string> takes{"--batch"};
    if (entry.takes_tokens) takes.emplace_back("--tokens");
    if (entry.decodes) takes.emplace_back("--phase");
    networks.rows.push_back({entry.name, entry.title, grouped(std::ssize(network.layers())),
                             exact_or_rough(network.macs()), joined(takes)});
  }
  Table machines{{{"--arch", Align::left}, {"Levels", Align::left}}};
  for (const ArchPreset& preset : arch_presets()) machines.rows.push_back({preset.name, machine_text(preset.arch)});
  std::cout << layers << '\n' << networks << '\n' << machines << '\n';
  for (const ArchPreset& preset : arch_presets()) std::cout << preset.name << ": " << preset.note.text << '\n';
  Table chips{{{"--chip", Align::left}, {"What it is", Align::left}}};
  for (const auto& [id, chip] : chip_presets()) chips.rows.push_back({std::string(id), chip_text(chip)});
  Table kernels{{{"axes --example", Align::left}, {"Statement", Align::left}}};
  for (const VectorExample& kernel : vector_examples()) kernels.rows.push_back({kernel.name, kernel.statement.text});
  std::cout << '\n' << chips << '\n' << kernels;
}

}  // namespace loopnest
