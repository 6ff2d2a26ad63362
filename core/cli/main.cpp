#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <thread>

#include "cli/batch.hpp"
#include "cli/request_reader.hpp"
#include "cli/verbs.hpp"

namespace loopnest {
namespace {

constexpr int bad_input = 2;
constexpr unsigned max_threads = 256;

// Adds a flag that takes a value, written in the help as `form`.
CLI::Option* add(CLI::App& verb, const std::string& name, auto& value, const std::string& form,
                 const std::string& help) {
  return verb.add_option(name, value, help)->option_text(form);
}

void add_workload(CLI::App& verb, Flags& flags) {
  verb.option_defaults()->group("Workload");
  auto* gemm = add(verb, "--gemm", flags.gemm, "MxNxK", "A matrix product; GxMxNxK for a batch of them");
  auto* conv = add(verb, "--conv", flags.conv, "SIZES", "A convolution: NxKxCxPxQxRxS, or K=64,C=3,... (others are 1)");
  auto* einsum = add(verb, "--einsum", flags.einsum, "STATEMENT", "Such as 'O[k,p] += I[c,2*p+r] * W[k,c,r]'");
  auto* example = add(verb, "--example", flags.example, "NAME", "A layer from 'loopnest list'");
  gemm->excludes(conv, einsum, example);
  conv->excludes(einsum, example);
  einsum->excludes(example);
  einsum->needs(add(verb, "--dims", flags.dims, "K=8,C=4,...", "The statement's sizes")->needs(einsum));
  add(verb, "--stride", flags.stride, "H[xW]", "The convolution's stride")->needs(conv);
  add(verb, "--dilation", flags.dilation, "H[xW]", "The convolution's dilation")->needs(conv);
  auto* input = add(verb, "--input", flags.input, "H[xW]", "Its input size, in place of P and Q")->needs(conv);
  add(verb, "--input-padding", flags.input_padding, "H[xW]", "Zeros on each side of that input")->needs(input);
}

void add_machine(CLI::App& verb, Flags& flags) {
  verb.option_defaults()->group("Machine");
  add(verb, "--arch", flags.arch, "NAME|FILE", "A machine from 'loopnest list' (default: lecture), or a JSON file");
  add(verb, "--array", flags.array, "ROWSxCOLS", "Resizes its innermost array");
  add(verb, "--rf", flags.rf, "BYTES", "Resizes its innermost register file: 64B");
  add(verb, "--gb", flags.gb, "BYTES", "Resizes its innermost SRAM: 128KB");
  add(verb, "--bandwidth", flags.bandwidths, "LEVEL=WORDS", "Limits a level's words a cycle: DRAM=4");
}

void add_threads(CLI::App& verb, Flags& flags) {
  add(verb, "--threads", flags.threads, "N", "For independent searches (default: every core)")
      ->check(CLI::Range(1U, max_threads));
}

void add_search(CLI::App& verb, Flags& flags) {
  verb.option_defaults()->group("Search");
  add(verb, "--fill", flags.fill, "RULE", "How a dataflow fills the array: greedy (default) or best");
  verb.add_flag("--padding", flags.padding, "Lets any size be rounded up");
  add(verb, "--max-rf-factor", flags.max_rf_factor, "N", "Caps each bound at the innermost level");
  add(verb, "--budget", flags.budget, "STEPS", "Work after which to stop with a bound (default: 1e9)");
}

void add_objective(CLI::App& verb, Flags& flags) {
  add(verb, "--objective", flags.objective, "NAME", "energy (default), cycles or edp");
  verb.add_flag("--distribution", flags.distribution, "Also gives the energy of all the other mappings");
}

void add_dataflow(CLI::App& verb, Flags& flags) {
  add(verb, "--dataflow", flags.dataflow, "ROWS|COLS", "Such as 'K|N' or 'KM|N' (default: any)");
}

// A verb that asks about one workload on one machine.
CLI::App& add_task(CLI::App& app, const std::string& name, const std::string& help, Flags& flags,
                   void (*action)(const Flags&)) {
  CLI::App& verb = *app.add_subcommand(name, help);
  verb.callback([&flags, action] { action(flags); });
  verb.add_flag("--json", flags.json, "Prints the result as JSON");
  verb.add_flag("--print-request", flags.print_request, "Prints the JSON request, and does not run it");
  add_workload(verb, flags);
  add_machine(verb, flags);
  return verb;
}

void add_tasks(CLI::App& app, Flags& flags) {
  CLI::App& search = add_task(app, "search", "Find the best mapping", flags, search_verb);
  add_search(search, flags);
  add_dataflow(search, flags);
  add_objective(search, flags);
  search.add_flag("--im2col", flags.im2col, "Sets a convolution beside its im2col GEMM");

  CLI::App& evaluate = add_task(app, "evaluate", "Cost one mapping", flags, evaluate_verb);
  add(evaluate, "--mapping", flags.mapping, "TEXT", "Such as 'DRAM: M2; GB: N4 rows K16 cols N16; RF: K4'")
      ->group("Mapping")
      ->required();

  CLI::App& compare = add_task(app, "compare", "Find the best mapping of each dataflow", flags, compare_verb);
  add_search(compare, flags);
  add(compare, "--dataflow,--dataflows", flags.dataflows, "ROWS|COLS ...", "Default: every pair of dimensions");
  add_objective(compare, flags);
  add_threads(compare, flags);

  CLI::App& pareto = add_task(app, "pareto", "List the trades between energy and cycles", flags, pareto_verb);
  add_search(pareto, flags);
  add_dataflow(pareto, flags);
}

void add_grade(CLI::App& app, Flags& flags) {
  CLI::App& grade = *app.add_subcommand("grade", "Mark the mappings that students handed in");
  add(grade, "problem", flags.problem, "LINK|FILE", "The homework link, in quotes, or a saved scenario or request")
      ->required();
  add(grade, "answers", flags.answers, "FILE", "A CSV with the columns name and mapping")->required();
  auto* json = grade.add_flag("--json", flags.json, "Prints the result as JSON");
  grade.add_flag("--csv", flags.csv, "Prints the marks as CSV")->excludes(json);
  grade.callback([&flags] { grade_verb(flags); });
}

bool run_file(const std::string& path, unsigned threads) {
  if (path == "-") return run_requests(mapping_tasks(), std::cin, std::cout, threads);
  std::ifstream file = open_file(path);
  return run_requests(mapping_tasks(), file, std::cout, threads);
}

int run_command(int argc, char** argv) {
  CLI::App app("How a neural-network accelerator runs a loop nest, and the best way that it could.", "loopnest");
  app.set_version_flag("--version", "loopnest " LOOPNEST_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->right_column_width(88);
  app.footer("Try: loopnest search --gemm 256x512x512 --dataflow 'K|N' --rf 64B");

  Flags flags{.threads = std::clamp(std::thread::hardware_concurrency(), 1U, max_threads)};
  add_tasks(app, flags);
  add_grade(app, flags);

  std::string path;
  bool all_well = true;
  CLI::App& run = *app.add_subcommand("run", "Answer JSON requests, one result a line");
  add(run, "file", path, "FILE", "One request, or one a line; - for the standard input")->required();
  add_threads(run, flags);
  run.callback([&] { all_well = run_file(path, flags.threads); });

  int number = 0;
  CLI::App& demo = *app.add_subcommand("demo", "Show why blocking matters more than dataflow, in three tables");
  add(demo, "number", number, "1|2|3", "Only this table")->check(CLI::Range(1, 3));
  demo.callback([&] { demo_verb(number, flags.threads); });

  app.add_subcommand("list", "List the example layers and the preset machines")->callback(list_verb);

  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) std::cout << app.help();
    return all_well ? 0 : bad_input;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_input;
  } catch (const Error& error) {
    if (flags.json) std::cout << encode_error(error.detail()).text() << '\n';
    std::cerr << "loopnest: " << error.what() << '\n';
    return bad_input;
  }
}

}  // namespace
}  // namespace loopnest

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);  // one thread reads while another writes
  std::cerr.tie(nullptr);
  const int status = loopnest::run_command(argc, argv);
  if (std::cout.flush()) return status;
  std::cerr << "loopnest: cannot write the output\n";
  return 1;
}
