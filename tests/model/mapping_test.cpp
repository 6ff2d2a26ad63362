#include "model/mapping.hpp"

#include <doctest/doctest.h>

#include "support/problems.hpp"

namespace loopnest {
namespace {

TEST_CASE("the compact form reads the same however it is typed") {
  const Workload workload = gemm(256, 512, 512);
  const Arch arch = arch_preset("lecture");
  const std::string clean = "DRAM: M2 N4 K8; GB: N2 M128 rows K16 cols N16; RF: N4 K4";
  for (const char* text : {"dram: m 2, n 4, k 8\r\ngb: n=2 m=128 ROWS k16 COLS n16\r\nrf: n4 k4\r\n",
                           "RF：N4，K4；DRAM：M2 N4 K8；GB：N2 M128 K1 rows K16 cols N16；"}) {
    CHECK(mapping_text(parse_mapping(text, workload, arch), workload, arch) == clean);
  }
  const auto code = [&](const char* text) { return error_of([&] { parse_mapping(text, workload, arch); }).code; };
  CHECK(code("L2: M2") == "unknown_level");
  CHECK(code("GB: X2") == "loop_unreadable");
  CHECK(code("GB: M2.5") == "loop_unreadable");
  CHECK(code("GB: M2 RF: M2") == "mapping_syntax");
  CHECK(code("GB: M2; GB: N2") == "level_repeated");
}

TEST_CASE("names that end in a digit stay apart from their bounds") {
  const Workload workload = make_einsum("O[k] += X[k,k1]", {{"K", 16}, {"K1", 6}});
  const Arch arch = arch_preset("lecture");
  const Mapping mapping{{.loops = {{0, 16}, {1, 6}}, .rows = {}, .cols = {}}, {}, {}};
  CHECK(parse_mapping(mapping_text(mapping, workload, arch), workload, arch) == mapping);
  CHECK(error_of([&] { parse_mapping("DRAM: K16", workload, arch); }).code == "loop_unreadable");
}

TEST_CASE("the PEs that run padding are those past the end of an unrolled dimension") {
  const Workload workload = gemm(197, 5, 3);
  const Mapping mapping = parse_mapping("DRAM: M13 K4; GB: rows M16 cols N3; RF: N2", workload, arch_preset("lecture"));
  const Nest nest = flatten(mapping);
  CHECK(!runs_padding(nest, workload, 1, 4, 1));
  CHECK(runs_padding(nest, workload, 1, 5, 0));
  CHECK(runs_padding(nest, workload, 1, 0, 2));
}

}  // namespace
}  // namespace loopnest
