#include "model/evaluation.hpp"

#include <doctest/doctest.h>

#include "support/problems.hpp"

namespace loopnest {
namespace {

Evaluation evaluate_text(const Workload& workload, const Arch& arch, std::string_view text) {
  return evaluate(workload, arch, parse_mapping(text, workload, arch));
}

TEST_CASE("the lecture's best mapping") {
  const Evaluation result = evaluate_text(gemm(256, 512, 512), arch_preset("lecture"),
                                          "DRAM: M2 N4 K8; GB: N2 M128 rows K16 cols N16; RF: N4 K4");
  CHECK(result.fits);
  CHECK(result.pj_per_mac == doctest::Approx(5.1271875).epsilon(1e-12));
  CHECK(result.cycles == 262144);
  CHECK(result.levels[2].bytes_used == 48);
  CHECK(result.warnings.empty());
}

TEST_CASE("7 split as 2 × 4 keeps its useful MACs and loses an eighth") {
  const Arch arch = arch_preset("lecture");
  const Evaluation padded = evaluate_text(gemm(7, 16, 16), arch, "GB: M2 rows K16 cols N16; RF: M4");
  CHECK(padded.macs == 7 * 256);
  CHECK(padded.utilization == 0.875);
  CHECK(padded.total_pj == evaluate(gemm(8, 16, 16), arch, padded.mapping).total_pj);
  CHECK(padded.warnings.at(0).text == "M is padded from 7 to 8, so 12.5% of the work is wasted");
}

TEST_CASE("what does not fit is explained by level and bytes") {
  const Evaluation result = evaluate_text(gemm(2, 32, 8), arch_preset("lecture"), "GB: cols N32; RF: M2 K8");
  CHECK(!result.fits);
  CHECK(result.problems.at(0).text == "N 32 needs 32 columns and GB has 16; unroll less on its columns");
  const Evaluation overflow = evaluate_text(gemm(2, 2, 8), arch_preset("lecture"), "RF: M2 N2 K8");
  CHECK(overflow.problems.at(0).text.starts_with("The RF tiles need 72 B (A 32, B 32, C 8) and RF holds 64 B"));
  const Evaluation large = evaluate_text(gemm(256, 512, 512), arch_preset("lecture"), "GB: M256 N512 K512");
  CHECK(large.problems.at(0).text.starts_with(
      "The GB tiles need 2 MB (A 512 KB, B 1 MB, C 512 KB) and GB holds 128 KB, 1.88 MB too few"));
}

TEST_CASE("what is not covered is explained by dimension and level") {
  CHECK(error_of([] {
          evaluate_text(gemm(7, 1, 1), arch_preset("lecture"), "DRAM: M2; RF: M3");
        }).text.starts_with("The bounds of M (DRAM 2 × RF 3) cover 6 of its 7"));
}

TEST_CASE("a bandwidth limit stalls the array and names its level") {
  CHECK(transfer_cycles(21, 1, 0.7) == 30);
  CHECK(transfer_cycles(22, 1, 0.7) == 32);
  CHECK(transfer_cycles(0x1p50 + 1, 1, 1) == 0x1p50 + 1);
  Arch arch = arch_preset("lecture");
  arch.levels[0].words_per_cycle = 0.5;
  const Evaluation result = evaluate_text(gemm(1, 16, 16), arch, "GB: rows K16 cols N16");
  CHECK(result.cycles == 2 * (16 + 256 + 16));
  CHECK(result.bottleneck == 0U);
  CHECK(result.utilization == 1);
  CHECK(result.throughput == 1.0 / 576);
}

TEST_CASE("memories above 4 GB and counts above 2^32 stay exact") {
  Arch arch = arch_preset("lecture");
  arch.levels[1].bytes = Count{48} << 30;
  const Workload workload = gemm(65536, 65536, 65536);
  const Evaluation result = evaluate_text(workload, arch, "GB: M65536 N65536 K65536");
  CHECK(result.levels[1].bytes_used == Count{48} << 30);
  CHECK(result.fits);
  CHECK(result.counts.tiles[2][0]->reads() == Count{1} << 48);
  CHECK(result.warnings.at(0).code == "size_outside_table");
  --*arch.levels[1].bytes;
  CHECK(!evaluate(workload, arch, result.mapping).fits);
}

}  // namespace
}  // namespace loopnest
