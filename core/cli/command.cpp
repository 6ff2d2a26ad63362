// The verbs and their flags, as the parser and the help know them.
#include <CLI/CLI.hpp>
#include <thread>

#include "api/task.hpp"
#include "cli/batch.hpp"
#include "cli/files.hpp"
#include "cli/output.hpp"
#include "cli/usage.hpp"
#include "cli/verbs.hpp"
#include "transform/steps/step.hpp"

namespace loopnest::inline cli {
namespace {

constexpr unsigned max_threads = 256;

// Adds a flag that takes a value, written in the help as `form`.
CLI::Option* add(CLI::App& verb, const std::string& name, auto& value, const std::string& form,
                 const std::string& help) {
  return verb.add_option(name, value, help)->option_text(form);
}

// The same for one that takes a single value each time that it is given.
CLI::Option* add_repeated(CLI::App& verb, const std::string& name, std::vector<std::string>& values,
                          const std::string& form, const std::string& help) {
  return add(verb, name, values, form, help)->allow_extra_args(false);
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
  add_repeated(
      verb, "--arch", flags.archs, "NAME|FILE",
      "A machine from 'loopnest list' (default: lecture), a JSON file, a SCALE-Sim .cfg, or each of Timeloop's files");
  add_repeated(verb, "--array", flags.arrays, "[LEVEL=]RxC", "Resizes its innermost array, or that level's: 16x16");
  add_repeated(verb, "--rf", flags.rfs, "[LEVEL=]BYTES", "Resizes its innermost register file, or that level: 64B");
  add_repeated(verb, "--gb", flags.gbs, "[LEVEL=]BYTES", "Resizes its innermost SRAM, or that level: 128KB");
  add(verb, "--bandwidth", flags.bandwidths, "LEVEL=WORDS", "Limits a level's words a cycle: DRAM=4");
  add_repeated(verb, "--energy-pj", flags.energies, "LEVEL=PJ",
               "What a word costs in a level, the array or the MAC unit, in place of the table's: GB=6");
  add_repeated(verb, "--write-pj", flags.write_energies, "LEVEL=PJ",
               "What writing one costs, where that differs: GB=8");
  add_repeated(verb, "--keeps", flags.keeps, "[LEVEL=]TENSOR,...",
               "What its innermost level holds, or that level: input,output");
  add(verb, "--slides", flags.slides, "LEVEL,...", "These keep the overlap between tiles of an input; or none");
  add(verb, "--systolic", flags.systolic, "[LEVEL=]ROLE",
      "What stays in a systolic array: weight, output, input; or none");
  add(verb, "--clock-mhz", flags.clock_mhz, "MHZ", "Adds the time, the power and TOPS/W");
  add(verb, "--static-mw", flags.static_mw, "MW", "Power that it draws even while it waits");

  verb.option_defaults()->group("Bits and zeros");
  add(verb, "--bits", flags.bits, "BITS,...", "Of all tensors or of some: 8, or 8,weight=4,sum=32 (default: a word)");
  add(verb, "--density", flags.density, "TENSOR=SHARE", "The share of an input that is not zero: weight=0.5,input=30%");
  add(verb, "--zeros", flags.zeros, "RULE", "What a MAC unit does with a zero: compute, gate or skip");
  add(verb, "--compressed", flags.compressed, "LEVEL,...",
      "These hold only a sparse input's values and a bit mask; or none");
}

void add_threads(CLI::App& verb, Flags& flags) {
  add(verb, "--threads", flags.threads, "N", "Never changes the answer (default: every core)")
      ->check(CLI::Range(1U, max_threads));
}

void add_search(CLI::App& verb, Flags& flags) {
  verb.option_defaults()->group("Search");
  add(verb, "--fill", flags.fill, "RULE", "How a dataflow fills the array: greedy (default) or best");
  auto* padding = verb.add_flag("--padding", flags.padding, "Lets any size be rounded up, and not only awkward ones");
  verb.add_flag("--no-padding", flags.no_padding, "Rounds no size up: every bound is a divisor")->excludes(padding);
  add(verb, "--max-rf-factor", flags.max_rf_factor, "N", "Caps each bound at the innermost level");
  add(verb, "--budget", flags.budget, "STEPS", "Work after which to stop with a bound (default: 1e9)");
}

void add_freedoms(CLI::App& verb, Flags& flags) {
  verb.add_flag("--bypass", flags.bypass, "Also chooses which tensors each level keeps");
  add_repeated(verb, "--constraint", flags.constraints, "LEVEL.WHAT=VALUE",
               "RF.factors.S=all, GB.rows.K=4, GB.innermost=P,Q or GB.keeps=input; may be repeated");
}

void add_objective(CLI::App& verb, Flags& flags) {
  add(verb, "--objective", flags.objective, "NAME", "energy (default), cycles or edp");
  add(verb, "--slack", flags.slack, "SHARE", "How much more of it may buy less of the other: 0.01 or 1% (default)");
}

void add_distribution(CLI::App& verb, Flags& flags) {
  verb.add_flag("--distribution", flags.distribution, "Also gives the energy of all the other mappings");
}

void add_dataflow(CLI::App& verb, Flags& flags) {
  add(verb, "--dataflow", flags.dataflow, "ROWS|COLS", "Such as 'K|N' or 'KM|N', or ws, os, is or rs (default: any)");
}

// The search's flags, the dataflow and the objective.
void add_mapper(CLI::App& verb, Flags& flags) {
  add_search(verb, flags);
  add_dataflow(verb, flags);
  add_freedoms(verb, flags);
  add_objective(verb, flags);
}

CLI::Option* add_csv(CLI::App& verb, Flags& flags) {
  CLI::Option* const csv = verb.add_flag("--csv", flags.csv, "Prints the table as CSV")->group("OPTIONS");
  CLI::Option* const json = verb.get_option_no_throw("--json");
  return json == nullptr ? csv : csv->excludes(json);
}

// Gives the argument that names the network.
CLI::Option* add_network(CLI::App& verb, Flags& flags) {
  verb.option_defaults()->group("Network");
  auto* sources = add(
      verb, "network", flags.sources, "NAME|FILE ...",
      "A network from 'loopnest list', or ONNX models, SCALE-Sim topologies, config.json files or Timeloop problems");
  add(verb, "--batch", flags.batch, "N", "Images or sequences (default: 1)")->needs(sources);
  add(verb, "--tokens", flags.tokens, "N", "In each sequence (default: 512)")->needs(sources);
  add(verb, "--phase", flags.phase, "NAME", "prefill (default), or decode of one token a sequence")->needs(sources);
  return sources;
}

constexpr int bad_input = 2;

using Action = void (*)(const Flags&);

struct Verb {
  std::string name;
  std::string help;
  std::string example;  // its arguments; any file is one in docs/examples
};

CLI::App& add_command(CLI::App& app, const Verb& about) {
  return *app.add_subcommand(about.name, about.help)->footer("Try: loopnest " + about.name + " " + about.example);
}

// A verb that stands for a request.
CLI::App& add_verb(CLI::App& app, const Verb& about, Flags& flags, Action action) {
  CLI::App& verb = add_command(app, about);
  verb.callback([&flags, action] {
    open_named_files(flags);
    action(flags);
  });
  verb.add_flag("--json", flags.json, "Prints the result as JSON");
  verb.add_flag("--print-request", flags.print_request, "Prints the JSON request, and does not run it");
  add_csv(verb, flags);
  return verb;
}

// A verb that asks about one workload on one machine.
CLI::App& add_task(CLI::App& app, const Verb& about, Flags& flags, Action action) {
  CLI::App& verb = add_verb(app, about, flags, action);
  add_workload(verb, flags);
  add_machine(verb, flags);
  return verb;
}

// The same, which may come in files.
CLI::App& add_layer_task(CLI::App& app, const Verb& about, Flags& flags, Action action) {
  CLI::App& verb = add_task(app, about, flags, action);
  add(verb, "files", flags.layer_files, "FILE ...",
      "Timeloop's architecture, problem, constraints and mapping, or any file of one layer");
  return verb;
}

void add_tasks(CLI::App& app, Flags& flags) {
  CLI::App& search = add_layer_task(
      app, {"search", "Find the best mapping", "--gemm 256x512x512 --dataflow 'K|N' --rf 64B"}, flags, search_verb);
  add_mapper(search, flags);
  add_distribution(search, flags);
  add_threads(search, flags);
  search.add_flag("--im2col", flags.beside_im2col, "Sets a convolution beside its im2col GEMM")
      ->excludes("--constraint");  // the two have other dimensions

  CLI::App& evaluate = add_layer_task(
      app,
      {"evaluate", "Cost one mapping", "--gemm 64x64x64 --mapping 'DRAM: M4; GB: M16 N4 rows K16 cols N16; RF: K4'"},
      flags, evaluate_verb);
  add(evaluate, "--mapping", flags.mapping, "TEXT", "Each level's loops from the outside in, as in the example below")
      ->group("Mapping");

  CLI::App& compare = add_layer_task(app, {"compare", "Find the best mapping of each dataflow", "--gemm 256x512x512"},
                                     flags, compare_verb);
  add_search(compare, flags);
  add(compare, "--dataflow,--dataflows", flags.dataflows, "ROWS|COLS ...", "Default: every pair of dimensions");
  add_freedoms(compare, flags);
  add_objective(compare, flags);
  add_distribution(compare, flags);
  add_threads(compare, flags);

  CLI::App& pareto = add_layer_task(
      app, {"pareto", "List the trades between energy and cycles", "--gemm 256x512x512 --bandwidth GB=16"}, flags,
      pareto_verb);
  add_threads(pareto, flags);
  add_search(pareto, flags);
  add_dataflow(pareto, flags);
  add_freedoms(pareto, flags);
}

void add_im2col(CLI::App& verb, Flags& flags) {
  verb.add_flag("--im2col", flags.im2col, "Runs each convolution as the GEMM of its copied windows");
}

// A verb that asks about either a workload or a network.
CLI::App& add_study(CLI::App& app, const Verb& about, Flags& flags, Action action) {
  CLI::App& verb = add_task(app, about, flags, action);
  add_network(verb, flags)->excludes("--gemm", "--conv", "--einsum", "--example");
  add_im2col(verb, flags);
  return verb;
}

void add_network_tasks(CLI::App& app, Flags& flags) {
  CLI::App& network = add_verb(app, {"network", "Find the best mapping of every layer", "alexnet --dataflow 'C|K'"},
                               flags, network_verb);
  add_network(network, flags)->required();
  add_im2col(network, flags);
  add_machine(network, flags);
  add_mapper(network, flags);
  network.add_flag("--compare", flags.compare, "Sets the dataflow beside the best one for each layer")
      ->needs("--dataflow");

  CLI::App& sweep = add_study(app,
                              {"sweep", "Vary memory sizes, the array, bandwidth and bits",
                               "--example alexnet-conv3 --dataflow 'C|K' --vary RF.bytes=16..512"},
                              flags, sweep_verb);
  add_repeated(sweep, "--vary", flags.vary, "LEVEL.KNOB=LIST",
               "RF.bytes=16..512 (doubling), GB.rows=8,16, array=8x32,16x16, DRAM.words_per_cycle=0.5..8, bits=4,8 or "
               "bits.weight=4,8")
      ->group("Sweep")
      ->required();
  add_mapper(sweep, flags);

  CLI::App& tune = add_study(app, {"tune", "Find the best memory sizes", "--example alexnet-conv3 --dataflow 'C|K'"},
                             flags, tune_verb);
  tune.option_defaults()->group("Tune");
  add(tune, "--max-on-chip-bytes", flags.max_on_chip_bytes, "BYTES", "The budget (default: what the machine has)");
  add(tune, "--rf-levels", flags.rf_levels, "LIST", "Register files in a PE (default: 1,2)");
  add(tune, "--rf-bytes", flags.rf_bytes, "LIST", "Their sizes (default: 16..512)");
  add(tune, "--sram-bytes", flags.sram_bytes, "LIST", "The sizes of each SRAM (default: 8KB..2MB)");
  add_mapper(tune, flags);

  CLI::App& traffic = add_study(
      app, {"traffic", "Find the least DRAM traffic for each buffer size", "--gemm 256x512x512 --bytes 4KB..1MB"},
      flags, traffic_verb);
  add_search(traffic, flags);
  add(traffic, "--bytes", flags.bytes, "LIST", "Such as 1KB..4MB (default: until any layer fits whole)");

  for (CLI::App* verb : {&network, &sweep, &tune, &traffic}) {
    verb->add_flag("--fuse", flags.fuse, "Runs layers that feed each other in the best fused groups")
        ->group("Network")
        ->needs("network");
    add_threads(*verb, flags);
  }
}

void add_chain(CLI::App& app, Flags& flags) {
  CLI::App& verb = add_verb(
      app, {"chain", "Fuse statements that feed each other", "attention --dims M=1024,N=1024 --own '2: M=16,N=16,Q,O'"},
      flags, chain_verb);
  verb.option_defaults()->group("Chain");
  add(verb, "chain", flags.sources, "NAME|FILE|STATEMENT ...",
      "A chain from 'loopnest list', a request, or 'S[m,n] += Q[m,d] * K[n,d]' 'O[m,e] += S[m,n] * V[n,e]'")
      ->required();
  add(verb, "--dims", flags.dims, "M=512,N=64,...", "The statements' sizes, or some in place of an example's");
  add_repeated(verb, "--own", flags.own, "'STEPS: CHOICES'",
               "A group of yours, with its shared loops, outer to inner, and its resident tensors; one for each group");
  add_machine(verb, flags);
  add_mapper(verb, flags);
}

void add_export(CLI::App& app, Flags& flags) {
  CLI::App& verb = add_study(
      app, {"export", "Write a layer, its machine and its best mapping as Timeloop's YAML", "alexnet --layer conv3"},
      flags, export_verb);
  verb.remove_option(verb.get_option("--csv"));  // its result is YAML, and no table
  add(verb, "--layer", flags.layer, "NAME|N", "Which of its layers, by name or by number")->needs("network");
  add_mapper(verb, flags);
  verb.option_defaults()->group("Export");
  add(verb, "--mapping", flags.mapping, "TEXT", "A mapping of yours, in place of the best");
  add(verb, "--only", flags.only, "PART", "problem, architecture or mapping")
      ->check(CLI::IsMember({"problem", "architecture", "mapping"}));
}

void add_transform(CLI::App& app, Flags& flags) {
  CLI::App& verb = add_verb(
      app, {"transform", "Transform a loop nest in C, and check each step", "stencil.c 'skew t i 1' 'tile t i 32 32'"},
      flags, transform_verb);
  add(verb, "source", flags.source, "FILE", "C, such as a PolyBench kernel; - for the standard input")->required();
  add(verb, "steps", flags.steps, "STEP ...", "Such as 'skew t i 1' 'tile t i 32 32'");
  add(verb, "--only", flags.only, "PART", "code (the whole source), or tree as isl's text")
      ->check(CLI::IsMember({"code", "tree"}))
      ->excludes("--json", "--csv");
  verb.footer("A step is one of these, then the ids of its loops, then its numbers or a mark's text:\n" +
              joined({step_op_names.begin(), step_op_names.end()}) + "\n\n" + verb.get_footer());
}

void add_npu_tasks(CLI::App& app, Flags& flags) {
  const std::string chip_help = "A chip from 'loopnest list' (default: ascend950pr), or a JSON file";
  CLI::App& matmul = add_verb(
      app, {"matmul", "Find the fastest tiling of a matrix product on an NPU", "--gemm 1024x4096x4096 --dtypes fp8"},
      flags, matmul_verb);

  add_workload(matmul, flags);
  auto* network = add_network(matmul, flags)->excludes("--gemm", "--conv", "--einsum", "--example");
  matmul.option_defaults()->group("NPU");
  add(matmul, "--chip", flags.chip, "NAME|FILE", chip_help);
  add(matmul, "--dtypes,--dtype", flags.dtypes, "A,B,C", "Such as bf16,fp4,bf16, or one type for all (default: bf16)");
  auto* plan =
      add(matmul, "--plan", flags.plan, "TMxTNxTK", "A tile of yours, in place of the best")->excludes(network);
  add(matmul, "--split-k", flags.split_k, "N", "Its slices of K (default: 1)")->needs(plan);
  matmul.add_flag("--against-m", flags.against_m, "Gives the time for a range of M")->excludes(network);
  add(matmul, "--m", flags.m, "LIST", "The same for these: 1..4096 (doubling) or 256,257,512")->excludes(network);

  CLI::App& axes = add_verb(app,
                            {"axes", "Choose the axes of a vector kernel to split and to tile",
                             "'out[b,i,j] = x[b,j,i] + bias[j]' --dims b=8,i=512,j=256"},
                            flags, axes_verb);
  auto* statement = add(axes, "statement", flags.statement, "STATEMENT", "Such as 'out[b,i,j] = x[b,j,i] + bias[j]'");
  statement->needs(add(axes, "--dims", flags.dims, "b=8,i=64,...", "The length of each axis"));
  add(axes, "--example", flags.example, "NAME", "A kernel from 'loopnest list'")->excludes(statement);
  add(axes, "--cores", flags.cores, "N", "Vector cores (default: 64)");
  axes.add_flag("--no-merge", flags.no_merge, "Keeps contiguous axes apart");

  CLI::App& chip = add_command(app, {"chip", "Show an NPU's figures, and those derived from them", "ascend950pr"});
  add(chip, "chip", flags.chip, "NAME|FILE", chip_help);
  chip.add_flag("--json", flags.json, "Prints its file, to edit and pass to --chip");
  add_csv(chip, flags);
  chip.callback([&flags] { chip_verb(flags); });
}

void add_grade(CLI::App& app, Flags& flags) {
  CLI::App& grade =
      add_command(app, {"grade", "Mark the mappings that students handed in", "problem.json answers.csv"});
  add(grade, "problem", flags.problem, "LINK|FILE", "The homework link, in quotes, or a saved scenario or request")
      ->required();
  add(grade, "answers", flags.answers, "FILE", "A CSV with the columns name and mapping")->required();
  grade.add_flag("--json", flags.json, "Prints the result as JSON");
  add_csv(grade, flags);
  grade.callback([&flags] { grade_verb(flags); });
}

bool run_file(const std::string& path, const Flags& flags) {
  const RunOptions options{.threads = flags.threads, .read_state = flags.read_state};
  bool all_well = false;
  read_input(path, [&](std::istream& input) { all_well = run_requests(all_tasks(), input, std::cout, options); });
  return all_well;
}

void add_lookups(CLI::App& app, Flags& flags, std::string& topic) {
  CLI::App& list = add_command(app, {"list", "List the examples, networks, chains, machines and chips", "networks"});
  add(list, "what", topic, "WHAT", "Only one of " + joined(list_names()))->check(CLI::IsMember(list_names()));
  add_csv(list, flags);
  list.callback([&topic, &flags] { list_verb(topic, flags); });

  CLI::App& help = add_command(app, {"help", "Show this list, or a verb's flags", "search"});
  const auto verbs = mapped(app.get_subcommands({}), [](const CLI::App* verb) { return verb->get_name(); });
  add(help, "verb", topic, "VERB", "The same as 'loopnest VERB --help'")->check(CLI::IsMember(verbs));
  help.callback([&app, &topic] {
    const CLI::App* const about = topic.empty() ? &app : app.get_subcommand(topic);
    // Not App::help, which gives that of the verb that was parsed.
    std::cout << about->get_formatter()->make_help(about, topic.empty() ? "loopnest" : "loopnest " + topic,
                                                   CLI::AppFormatMode::Normal);
  });
}

int run_command(int argc, char** argv, CheckVerb check_verb, StateReader read_state) {
  CLI::App app("How a neural-network accelerator runs a loop nest, and the best way that it could.", "loopnest");
  app.set_version_flag("--version", "loopnest " LOOPNEST_VERSION);
  const CLI::Option* schema = app.add_flag("--schema", "Prints the JSON Schema of the requests that run takes");
  app.require_subcommand(0, 1);
  app.failure_message(usage_error);
  app.get_formatter()->right_column_width(88);
  app.get_formatter()->footer_paragraph_width(120);
  app.footer("Try: loopnest search --gemm 256x512x512 --dataflow 'K|N' --rf 64B");

  Flags flags{.threads = std::clamp(std::thread::hardware_concurrency(), 1U, max_threads), .read_state = read_state};
  add_tasks(app, flags);
  add_network_tasks(app, flags);
  add_chain(app, flags);
  add_export(app, flags);
  add_transform(app, flags);
  add_npu_tasks(app, flags);
  add_grade(app, flags);

  std::vector<std::string> lessons;
  CLI::App& check =
      add_command(app, {"check", "Find the mistakes in lessons, and solve their challenges", "lesson.json"});
  add(check, "lessons", lessons, "FILE ...", "Lesson files, or an index.json for all that it lists")->required();
  check.callback([&] { check_verb(lessons); });

  std::string path;
  bool all_well = true;
  CLI::App& run = add_command(app, {"run", "Answer JSON requests, one result a line", "problem.json"});
  add(run, "file", path, "FILE", "One request, or one a line; - for the standard input")->required();
  add_threads(run, flags);
  run.callback([&] { all_well = run_file(path, flags); });

  int number = 0;
  CLI::App& demo = add_command(app, {"demo", "Show why blocking matters more than dataflow, in three tables", "1"});
  add(demo, "number", number, "1|2|3", "Only this table")->check(CLI::Range(1, 3));
  add_csv(demo, flags)->needs("number");
  demo.callback([&] { demo_verb(number, flags); });

  std::string topic;
  add_lookups(app, flags, topic);

  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) std::cout << (*schema ? request_schema().text(true) + '\n' : app.help());
    return all_well ? 0 : bad_input;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_input;
  } catch (const Error& error) {
    if (flags.json) print_json(encode_error(error.detail()));
    std::cerr << "loopnest: " << printable(in_flags(error.detail(), *app.get_subcommands().front())) << '\n';
    return bad_input;
  }
}

}  // namespace

int command_main(int argc, char** argv, CheckVerb check_verb, StateReader read_state) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);  // one thread reads while another writes
  std::cerr.tie(nullptr);
  const int status = run_command(argc, argv, check_verb, read_state);
  if (std::cout.flush()) return status;
  std::cerr << "loopnest: cannot write the output\n";
  return 1;
}

}  // namespace loopnest::inline cli
