// The verbs that take one workload: search, evaluate, compare and pareto.
#include <array>

#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/tables/report.hpp"
#include "cli/verbs.hpp"
#include "search/rules.hpp"
#include "search/space.hpp"

namespace loopnest::inline cli {
namespace {

// The hint needs only a better mapping, not the best, so its search is short.
constexpr Count hint_budget = 20'000'000;
constexpr double worth_a_hint = 0.95;

void hint_at_freer_search(const SearchResult& result, const SearchRequest& request) {
  SearchRequest freer = request;
  SearchOptions& options = freer.options;
  if (options.padding == Padding::awkward) options.padding = Padding::any;
  if (!request.dataflow.empty()) options.fill = Fill::best;
  if (freer == request || request.arch.mac_units() > max_padded_array) return;
  options.distribution = false;
  options.budget = std::min(options.budget, hint_budget);
  const Evaluation found = solve<SearchJob>(freer).best;
  if (objective_value(found, options.objective) >= worth_a_hint * result.least) return;
  std::vector<std::string> flags;
  const std::vector<Message> broken = broken_rules(request, found.mapping);
  if (contains(broken, "padding_not_allowed", &Message::code)) flags.emplace_back("--padding");
  if (contains(broken, "array_not_followed", &Message::code)) flags.emplace_back("--fill best");
  if (flags.empty()) return;
  std::cout << "\nHint: " << joined(flags, " ") << " reaches " << decimal(found.pj_per_mac) << " pJ/MAC and "
            << grouped(found.cycles) << " cycles, with " << percent(found.utilization) << " of PEs busy\n";
}

void search_with_im2col(const SearchRequest& conv, const Flags& flags) {
  if (conv.workload.kind != WorkloadKind::conv) fail("im2col_needs_conv", "--im2col needs a convolution");
  SearchRequest gemm = conv;
  gemm.workload = im2col(conv.workload);
  gemm.dataflow = carry_over(conv.dataflow, conv.workload, gemm.workload, conv.arch);
  gemm.arch = with_roles(conv.arch, conv.workload);  // the GEMM's tensors have other names
  if (flags.print_request || flags.json) {
    for (const SearchRequest& request : {conv, gemm}) {
      print_json(flags.print_request ? encode(request) : encode(solve<SearchJob>(request, flags.threads), request));
    }
    return;
  }
  const SearchResult direct = solve<SearchJob>(conv, flags.threads);
  const SearchResult lowered = solve<SearchJob>(gemm, flags.threads);
  if (flags.csv) return print_csv(searches_data(std::array{SearchRow{conv, &direct}, SearchRow{gemm, &lowered}}));
  print_im2col(std::cout, direct, conv, lowered, gemm);
}

}  // namespace

void search_verb(const Flags& flags) {
  const SearchRequest request = search_request(flags);
  if (flags.machine.mapping) {
    print_notes(std::cerr, {message("mapping_unused", "The search passes over the files' mapping; evaluate costs it")});
  }
  if (flags.beside_im2col) return search_with_im2col(request, flags);
  if (flags.print_request) return print_json(encode(request));
  const SearchResult result = solve<SearchJob>(request, flags.threads);
  if (flags.json) return print_json(encode(result, request));
  if (flags.csv) {
    const SearchRow row{request, &result};
    return print_csv(result.distribution ? percentiles_data(row, {false, true}) : searches_data({&row, 1}));
  }
  print_search(std::cout, result, request);
  std::cout.flush();
  hint_at_freer_search(result, request);
}

void evaluate_verb(const Flags& flags) {
  const EvaluateRequest request = evaluate_request(flags);
  if (flags.print_request) return print_json(encode(request));
  const Evaluation evaluation = evaluate(request.workload, request.arch, request.mapping);
  if (flags.json) return print_json(encode(evaluation, request.workload, request.arch, versioned()));
  print_misfits(flags.csv ? std::cerr : std::cout, evaluation.problems);
  if (flags.csv) {
    print_csv(counts_data(evaluation, request.workload, request.arch));
    return print_notes(std::cerr, evaluation.warnings);
  }
  std::cout << problem_heading(request.workload, request.arch);
  print_evaluation(std::cout, evaluation, request.workload, request.arch);
}

void compare_verb(const Flags& flags) {
  const CompareRequest request = compare_request(flags);
  if (flags.print_request) return print_json(encode(request));
  const CompareResult result = solve<CompareJob>(request, flags.threads);
  if (flags.json) return print_json(encode(result, request));
  if (flags.csv) return print_csv(searches_data(search_rows(result, request)));
  print_comparison(std::cout, result, request);
}

void pareto_verb(const Flags& flags) {
  const SearchRequest request = search_request(flags);
  if (flags.print_request) return print_json(encode(ParetoRequest{request}));
  const ParetoResult result = solve<ParetoJob>(request, flags.threads);
  if (flags.json) return print_json(encode(result, request));
  if (flags.csv) return print_csv(pareto_data(result, request));
  print_pareto(std::cout, result, request);
}

}  // namespace loopnest::inline cli
