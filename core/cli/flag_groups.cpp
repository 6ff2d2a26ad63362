#include "cli/flag_groups.hpp"

namespace loopnest::inline cli {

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
  for (CLI::Option* size :
       {add(verb, "--array", flags.arrays, "[LEVEL=]RxC", "Resizes its innermost array, or that level's: 16x16"),
        add(verb, "--rf", flags.rfs, "[LEVEL=]BYTES", "Resizes its innermost register file, or that level: 64B"),
        add(verb, "--gb", flags.gbs, "[LEVEL=]BYTES", "Resizes its innermost SRAM, or that level: 128KB")}) {
    size->allow_extra_args(false);
  }
  add(verb, "--bandwidth", flags.bandwidths, "LEVEL=WORDS", "Limits a level's words a cycle: DRAM=4");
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

void add_mapper(CLI::App& verb, Flags& flags) {
  add_search(verb, flags);
  add_dataflow(verb, flags);
  add_objective(verb, flags);
}

CLI::Option* add_csv(CLI::App& verb, Flags& flags) {
  CLI::Option* const csv = verb.add_flag("--csv", flags.csv, "Prints the table as CSV")->group("OPTIONS");
  CLI::Option* const json = verb.get_option_no_throw("--json");
  return json == nullptr ? csv : csv->excludes(json);
}

CLI::Option* add_network(CLI::App& verb, Flags& flags) {
  verb.option_defaults()->group("Network");
  auto* sources =
      add(verb, "network", flags.sources, "NAME|FILE ...",
          "A network from 'loopnest list', or SCALE-Sim topologies, config.json files or Timeloop problems");
  add(verb, "--batch", flags.batch, "N", "Images or sequences (default: 1)")->needs(sources);
  add(verb, "--tokens", flags.tokens, "N", "In each sequence (default: 512)")->needs(sources);
  add(verb, "--phase", flags.phase, "NAME", "prefill (default), or decode of one token a sequence")->needs(sources);
  return sources;
}

}  // namespace loopnest::inline cli
