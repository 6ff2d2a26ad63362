#include "formats/machine.hpp"

#include <doctest/doctest.h>

#include "formats/export.hpp"
#include "search/search.hpp"
#include "study/layers.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

using Texts = std::vector<std::string>;

MachineResult machine_in(const Texts& texts) {
  MachineRequest request;
  for (const std::string& text : texts) request.files.push_back({std::to_string(request.files.size()), text});
  return import_machine(request);
}

std::string machine_refusal(const Texts& texts) {
  return located(error_of([&] { machine_in(texts); }));
}

Evaluation evaluated(const MachineResult& read) { return evaluate(read.layer(), read.arch, *read.mapping); }

std::string mapping_in(const Texts& texts) {
  const MachineResult read = machine_in(texts);
  return mapping_text(*read.mapping, read.layer(), read.arch);
}

constexpr const char* filter_bank = R"(problem:
  shape:
    dimensions: [F, T, X]
    data_spaces:
    - {name: Weights, projection: [F, T]}
    - {name: Signal, projection: [[[T], [X]]]}
    - {name: Result, projection: [F, X], read_write: true}
  instance: {F: 8, T: 3, X: 20}
)";

// The array's nodes go on line 5.
std::string nodes(const std::string& array, const std::string& attributes = "") {
  return R"(architecture:
  nodes:
  - !Component {name: Main, class: DRAM, attributes: {width: 64, datawidth: 8}}
  - !Component {name: Buf, class: SRAM, attributes: {depth: 4096, width: 64, datawidth: 8)" +
         attributes + "}}\n" + array + R"(
  - !Component {name: Reg, class: regfile, attributes: {depth: 32, datawidth: 8}}
  - !Component {name: Mul, class: intmac, attributes: {width: 8}}
)";
}

constexpr const char* mesh = "  - !Container {name: PE, spatial: {meshX: 4, meshY: 2}}";
constexpr const char* tree = R"(architecture:
  version: 0.3
  subtree:
  - name: chip
    attributes: {word-bits: 8}
    local:
    - {name: Main, class: DRAM}
    - {name: Buf, class: SRAM, attributes: {memory_depth: 4096, block-size: 8}}
    subtree:
    - name: PE[0..7]
      local:
      - {name: Mul, class: intmac, attributes: {meshX: 4}}
      - {name: Reg, class: regfile, attributes: {entries: 32, meshX: 4}}
)";

std::string loops_on(const std::string& array) {
  return "mapping:\n- {target: Main, type: temporal, factors: X10}\n- {target: " + array +
         ", type: spatial, factors: F=4 X=2, permutation: FX, split: 1}\n"
         "- {target: Reg, type: temporal, factors: [T=0, F=2], permutation: [T, F]}\n";
}

std::string constraint(const std::string& entry) { return "constraints:\n  targets:\n  - {" + entry + "}"; }

TEST_CASE("every version of an architecture gives the same machine and mapping, from files in any order or in one") {
  const MachineResult read = machine_in({nodes(mesh), filter_bank, loops_on("PE")});
  CHECK(mapping_text(*read.mapping, read.layer(), read.arch) == "Main: X10; Buf: rows X2 cols F4; Reg: F2 T3");
  CHECK(read.arch.word_bytes == 1);
  CHECK(read.arch.levels[1] == Level{.name = "Buf", .bytes = 32 * kb, .rows = 2, .cols = 4, .slides = true});
  CHECK(evaluated(read).cycles == 60);
  CHECK(codes(read.warnings) == "timeloop_energies");
  const std::string flat = R"(arch:
  arithmetic: {instances: 8, meshX: 4}
  storage:
  - {name: Reg, entries: 32, word-bits: 8, instances: 8, meshX: 4}
  - {name: Buf, sizeKB: 32, word-bits: 8}
  - {name: Main, technology: DRAM, word-bits: 8}
)";
  for (const Texts& files : {Texts{loops_on("Buf"), filter_bank, tree}, Texts{filter_bank + flat + loops_on("Buf")},
                             Texts{loops_on("inter_PE_spatial") + "---\n" + nodes(mesh), filter_bank}}) {
    CHECK(machine_in(files).arch == read.arch);
    CHECK(machine_in(files).mapping == read.mapping);
  }
}

TEST_CASE("two meshes in a row share an array where each needs one side") {
  const std::string outer = "  - !Container {name: Row, spatial: {meshX: 4}}\n";
  const std::string loops = R"(mapping:
- {target: Row, type: spatial, factors: F=4}
- {target: PE, type: spatial, factors: F=2}
- {target: Buf, type: temporal, factors: T=3 X=20}
)";
  CHECK(mapping_in({nodes(outer + "  - !Container {name: PE, spatial: {meshX: 2}}"), filter_bank, loops}) ==
        "Main:; Buf: X20 T3 rows F2 cols F4; Reg:");
  CHECK(mapping_in({nodes(outer + mesh), filter_bank, loops}) == "Main:; Buf: X20 T3 cols F4; PE_mesh: cols F2; Reg:");
}

TEST_CASE("constraints become the wiring, and what they leave of the bypass is the search's to choose") {
  const MachineResult read = machine_in(
      {nodes(mesh), filter_bank, constraint("target: PE, type: spatial, factors: T=1, permutation: FX, split: 1"),
       R"(mapspace_constraints:
  targets:
  - {target: Reg, type: temporal, factors: T=0, permutation: TX}
  - {target: Buf, type: bypass, keep: [Signal], bypass: [Weights]})",
       "mapper: {optimization-metrics: [delay, energy]}"});
  const Level& buffer = read.arch.levels[1];
  CHECK(buffer.keeps == Texts{"input", "output"});
  CHECK(buffer.constraints ==
        LevelConstraints{.rows = {{"F", {1}}, {"T", {1}}}, .cols = {{"T", {1}}, {"X", {1}}}, .keeps = {"input"}});
  CHECK(read.arch.levels[2].constraints == LevelConstraints{.factors = {{"T", {}}}, .innermost = {"X", "T"}});
  CHECK(read.options == SearchOptions{.objective = Objective::cycles, .bypass = true});
}

TEST_CASE("memories side by side hold only what they keep, and without a problem the letters are a convolution's") {
  const MachineResult read = machine_in({nodes(R"(  - !Parallel
    nodes:
    - !Component
      name: Sums
      class: regfile
      attributes: {depth: entries_each // 2, datawidth: 3 * 8}
      constraints: {dataspace: {keep: [Outputs]}, temporal: {factors: M=4}}
    - !Nothing {})"),
                                         "variables: {ENTRIES_EACH: 129}"});
  const Level& sums = read.arch.levels[2];
  CHECK(sums.keeps == Texts{"output"});
  CHECK(sums.constraints.factors == Named<FixedBound>{{"K", {4}}});
  CHECK(sums.bytes == 64);
  CHECK(sums.energy_pj == doctest::Approx(1.5 * table_pj(MemoryKind::rf, 192)));
  CHECK(codes(read.warnings) == "timeloop_energies, timeloop_widths, timeloop_usual_letters");
}

TEST_CASE("an ERT prices a word by its share of an access, and its leaks are static power") {
  const MachineResult read = machine_in({nodes(mesh), "variables: {global_cycle_seconds: 2e-9}", R"(ERT:
  tables:
  - {name: "top.Buf[1..1]", actions: [{name: read, energy: 16}, {name: write, energy: 24}]}
  - {name: "top.PE[0..7].Mul", actions: [{name: compute, energy: 0.5}, {name: leak, energy: 0.25}]}
)"});
  CHECK(read.arch.levels[1].energy_pj == 2);
  CHECK(read.arch.levels[1].write_pj == 3);
  CHECK(read.arch.mac_pj == 0.5);
  CHECK(static_pj_per_cycle(read.arch) == doctest::Approx(2));
  CHECK(read.arch.clock_mhz == 500);
  CHECK(read.warnings.at(0).text.starts_with("The files give no energy for Main, Reg,"));
}

TEST_CASE("reads and writes have a bandwidth each, unless no mapping could use it up") {
  const Level buffer = machine_in({nodes(mesh, ", read_bandwidth: 2, write_bandwidth: 32")}).arch.levels[1];
  CHECK(buffer.reads_per_cycle == 2);
  CHECK(!buffer.writes_per_cycle);
}

TEST_CASE("what the model cannot express, and each slip, is refused at its line") {
  const auto with = [](const std::string& entry) {
    return machine_refusal({nodes(mesh), filter_bank, constraint(entry)});
  };
  CHECK(with("target: PE, type: spatial, factors: F<=2") == "timeloop_factors at 2:3");
  CHECK(with("target: Reg, type: temporal, factors: 'X=6,2'") == "timeloop_factors at 2:3");
  CHECK(with("target: Reg, type: temporal, no_reuse: [Weights]") == "timeloop_feature at 2:3");
  CHECK(with("target: Reg, type: temporal, factors: Y=2") == "timeloop_name_unknown at 2:3");
  CHECK(with("target: Reg, type: temporal, factors: X=2 X=4") == "timeloop_factor_twice at 2:3");
  CHECK(with("target: Rag, type: temporal, factors: X=1") == "timeloop_target at 2:3");
  CHECK(with("target: Reg, type: spatial, factors: X=2") == "timeloop_target at 2:3");
  CHECK(with("target: PE, type: spatial, factors: X=2") == "timeloop_side at 2:3");
  CHECK(with("target: Reg, type: dataspace, keep: ['*'], bypass: [Signal]") == "timeloop_keep_and_bypass at 2:3");
  CHECK(machine_refusal({nodes(mesh, ", network_fill_latency: 2")}) == "timeloop_feature at 0:4");
  CHECK(machine_refusal({nodes(mesh, ", entries: a, a: b, b: a")}) == "timeloop_not_a_number at 0:4");
  CHECK(machine_refusal({nodes("  - !Component {name: Fifo, class: queue}")}) == "timeloop_class at 0:5");
  CHECK(machine_refusal({nodes(replaced(mesh, "spatial", "spacial"))}) == "timeloop_key_unknown at 0:5");
  CHECK(machine_in({std::string(tree) + "constraint: [1]"}).warnings.at(0).code == "timeloop_section_unknown");
  CHECK(machine_refusal({replaced(tree, "meshX: 4", "meshX: 3")}) == "timeloop_mesh at 0:13");
  CHECK(machine_refusal({tree, "sparse_optimizations:\n  targets: [{name: Buf}]"}) == "timeloop_feature at 1:1");
  CHECK(machine_refusal({tree, loops_on("Buf")}).starts_with("timeloop_mapping_alone"));
  CHECK(machine_refusal({tree, filter_bank, "mapping: [{target: Reg, type: temporal, factors: X=2}]"}) ==
        "timeloop_mapping_refused at 2:1");
  CHECK(machine_refusal({tree, tree}).starts_with("machine_twice"));
  CHECK(machine_refusal({filter_bank, loops_on("PE")}).starts_with("timeloop_no_architecture"));
}

TEST_CASE("an export imports to the same result") {
  int compared = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Workload workload = random_einsum(random, 4);
    Arch arch = random_arch(random, workload, 1 + random.below(4));
    if (seed % 2 == 1) add_chip_fields(random, workload, arch);
    Mapping mapping = random_mapping(random, workload, arch);
    for (LevelId id = 0; id < mapping.size(); ++id) {
      Level& level = arch.levels[id];
      if (random.below(2) == 0) level.energy_pj.reset();
      level.rows = std::max(level.rows, bounds_product(mapping[id].rows));
      level.cols = std::max(level.cols, bounds_product(mapping[id].cols));
      if (id > 0 && random.below(4) == 0) mapping[id].keeps.emplace();
    }
    ExportResult files;
    const Message refusal = error_of([&] { files = export_timeloop({"layer", workload, arch, mapping}); });
    if (refusal.code == "export_both_sides" || refusal.code == "export_loop_repeated") continue;
    REQUIRE(refusal.text == "");
    const Evaluation before = evaluate(workload, arch, mapping);
    const Evaluation after = evaluated(machine_in({files.mapping, files.architecture, files.problem}));
    CHECK(after.cycles == before.cycles);
    CHECK(after.total_pj == doctest::Approx(before.total_pj).epsilon(1e-12));
    CHECK(codes(after.problems) == codes(before.problems));
    CHECK(mapped(after.levels, &LevelCost::accesses) == mapped(before.levels, &LevelCost::accesses));
    ++compared;
  }
  CHECK(compared > 100);
}

TEST_CASE("each preset exports and imports as it is, but for its wiring") {
  const Workload layer = make_conv({{"K", 4}, {"C", 4}, {"P", 4}, {"Q", 4}, {"R", 3}, {"S", 3}});
  for (const ArchPreset& preset : arch_presets()) {
    CAPTURE(preset.name);
    const auto unwired = [&](Arch arch) {
      for (Level& level : arch.levels) {
        level.constraints = {};
        level.keeps = level.keeps.value_or(Texts{"input", "weight", "output"});
      }
      return with_roles(std::move(arch), layer);
    };
    const ExportResult files = export_timeloop({"layer", layer, preset.arch});
    CHECK(unwired(machine_in({files.problem + files.architecture}).arch) == unwired(preset.arch));
  }
}

std::string cfg(Count rows, Count cols, const std::string& dataflow, Count sram_kb = 64) {
  return fill_in(
      "[general]\r\nrun_name = test\r\n\r\n[architecture_presets]\r\nArrayHeight: {rows}\r\narraywidth = {cols}\r\n"
      "IfmapSramSzkB: {kb}\r\nFilterSramSzkB: {kb}\r\nOfmapSramSzkB: {kb}\r\nDataflow : {dataflow} ; a remark\r\n",
      {{"rows", std::to_string(rows)}, {"cols", std::to_string(cols)}, {"kb", sram_kb}, {"dataflow", dataflow}});
}

Count cycles_on(const MachineResult& read, const Workload& layer) {
  SearchJob job({as_run(layer, {}, read.im2col), read.arch, {}, read.options});
  while (!job.advance(max_budget)) {
  }
  return job.result().best.cycles;
}

TEST_CASE("AlexNet's first layer takes SCALE-Sim's cycles") {
  const MachineResult read = machine_in({"Layer,H,W,R,S,C,K,Stride,\nconv1,224,224,11,11,3,96,4,", cfg(32, 32, "ws")});
  CHECK(cycles_on(read, read.layer()) == 112'284);
}

TEST_CASE("a GEMM takes SCALE-Sim's folds in each dataflow, however small the memories") {
  Random random(7);
  for (int round = 0; round < 30; ++round) {
    const Count rows = random.between(2, 48);
    const Count cols = random.between(1, 48);
    const Count m = random.between(1, 3000);
    const Count n = random.between(1, 300);
    const Count k = random.between(1, 300);
    const auto cycles = [&](const std::string& dataflow) {
      return cycles_on(machine_in({cfg(rows, cols, dataflow, round % 2 == 0 ? 1 : 64)}), gemm(m, n, k));
    };
    const Count skew = rows + cols - 2;
    CHECK(cycles("ws") == ceil_div(k, rows) * ceil_div(n, cols) * (rows + skew + m));
    CHECK(cycles("OS") == ceil_div(m, rows) * ceil_div(n, cols) * (skew + k));
    CHECK(cycles("is") == ceil_div(k, rows) * ceil_div(m, cols) * (rows + skew + n));
  }
}

TEST_CASE("a .cfg that cannot be read names the line or the key") {
  const std::string good = cfg(8, 8, "ws");
  CHECK(machine_refusal({cfg(8, 8, "rs")}) == "cfg_dataflow at 0:10");
  CHECK(machine_refusal({cfg(0, 8, "ws")}) == "value_not_a_size at 0:5");
  CHECK(machine_refusal({good + "ArrayHeight: 4"}) == "yaml_key_repeated at 0:11");
  CHECK(machine_refusal({good + "stray words"}) == "cfg_broken at 0:11");
  CHECK(machine_refusal({good + "[sparsity]\nSparsitySupport: True"}) == "cfg_sparsity at 0:12");
  CHECK(error_of([&] { machine_in({replaced(good, "Ofmap", "Of")}); }).text.starts_with("0 has no OfmapSramSzkB;"));
}

}  // namespace
}  // namespace loopnest
