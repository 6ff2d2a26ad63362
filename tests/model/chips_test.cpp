#include <doctest/doctest.h>

#include "model/evaluation.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

Evaluation run(const Workload& workload, const Arch& arch, std::string_view mapping) {
  return evaluate(workload, arch, parse_mapping(mapping, workload, arch));
}

Arch two_levels() { return {.levels = {{.name = "DRAM", .kind = MemoryKind::dram}, {.name = "GB", .bytes = 32 * kb}}}; }

TEST_CASE("a window that slides reads each input once") {
  const Workload filter = make_einsum("O[p] += I[p+r] * W[r]", {{"P", 16}, {"R", 3}});
  Arch arch = two_levels();
  CHECK(run(filter, arch, "DRAM: P16; GB: R3").counts.tiles[0][0]->reads() == 48);
  arch.levels[1].slides = true;
  CHECK(run(filter, arch, "DRAM: P16; GB: R3").counts.tiles[0][0]->reads() == 18);
  CHECK(run(filter, arch, "DRAM: P2 P8; GB: R3").counts.tiles[0][0]->reads() == 20);
}

TEST_CASE("a level with a port each way takes as long as the slower") {
  Arch arch = two_levels();
  arch.levels[0].reads_per_cycle = 0.25;
  arch.levels[0].writes_per_cycle = 1;
  const auto dram = [&] { return run(gemm(4, 4, 4), arch, "GB: M4 N4 K4").levels[0]; };
  CHECK(dram().cycles == 32 * 4);
  CHECK(dram().bandwidth == 0.375);
  arch.levels[0].writes_per_cycle = 0.1;
  CHECK(dram().cycles == 16 * 10);
}

TEST_CASE("partial sums are wide, and a finished output is not") {
  Workload workload = gemm(4, 4, 4);
  workload.elements.bits = {{"input", 8}, {"B", 4}, {"weight", 16}, {"Output", 8}, {"sum", 32}};
  const Evaluation result = run(workload, two_levels(), "DRAM: K2 M4; GB: N4 K2");
  // A and B once; the sums out, back in, and out as results.
  CHECK(result.levels[0].words == (16 * 0.5) + (16 * 0.25) + (16 * (2 + 2 + 0.5)));
  CHECK(result.levels[1].bytes_used == 2 + 4 + 16);
  CHECK(result.mac_pj == doctest::Approx(64 * table_mac_pj / 8));
}

TEST_CASE("a machine's accumulators widen the sums unless the request gives their bits") {
  Workload workload = gemm(4, 4, 4);
  CHECK(sum_bits(workload, arch_preset("gemmini")) == 32);
  workload.elements.bits = {{"sum", 16}};
  CHECK(sum_bits(workload, arch_preset("gemmini")) == 16);
}

TEST_CASE("a second buffer hides all but one fill of a systolic array") {
  Arch arch = arch_preset("gemmini");
  arch.levels[0].words_per_cycle.reset();
  constexpr std::string_view mapping = "ACC: N2 K2 M100 rows K16 cols N16";
  CHECK(run(gemm(100, 32, 32), arch, mapping).cycles == 400 + 30 + 16);
  arch.levels.back().double_buffered = false;
  CHECK(run(gemm(100, 32, 32), arch, mapping).cycles == 400 + (4 * (30 + 16)));
  CHECK(run(gemm(16, 16, 16), arch, "ACC: K16 rows M16 cols N16").problems.at(0).code == "systolic_rows");
}

TEST_CASE("a mapping's bypass survives its text") {
  const Workload workload = gemm(4, 4, 4);
  const Arch arch = arch_preset("lecture");
  const Mapping mapping = parse_mapping("DRAM: M4 N4; GB: keeps -; RF: K4 KEEPS output, a", workload, arch);
  CHECK(mapping_text(mapping, workload, arch) == "DRAM: M4 N4; GB: keeps -; RF: K4 keeps A C");
  CHECK(keepers(workload, arch, mapping, 1) == std::vector<LevelId>{0, 3});
}

TEST_CASE("a field that is impossible or contradicts another is named") {
  const auto path_of = [](const auto& change) {
    Workload workload = gemm(4, 4, 4);
    Arch arch = arch_preset("lecture");
    change(workload.elements, arch);
    return error_of([&] { validate(arch, workload); }).path;
  };
  CHECK(path_of([](Elements& e, Arch&) { e.bits = {{"weight", 0}}; }) == "bits.weight");
  CHECK(path_of([](Elements& e, Arch&) { e.bits = {{"wieght", 8}}; }) == "bits.wieght");
  CHECK(path_of([](Elements& e, Arch&) { e.density = {{"A", 0}}; }) == "density.A");
  CHECK(path_of([](Elements& e, Arch&) { e.density = {{"output", 0.5}}; }) == "density.output");
  CHECK(path_of([](Elements&, Arch& a) { a.static_mw = 5; }) == "arch.static_mw");
  CHECK(path_of([](Elements&, Arch& a) { a.levels[2].systolic = Systolic::weight; }) == "arch.levels[2].systolic");
  CHECK(path_of([](Elements&, Arch& a) {
          a.levels[1].systolic = Systolic::weight;
          a.levels[2].keeps = {"input"};
        }) == "arch.levels[1].systolic");
}

}  // namespace
}  // namespace loopnest
