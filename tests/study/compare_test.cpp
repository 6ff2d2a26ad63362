#include "study/compare.hpp"

#include <doctest/doctest.h>

#include "support/requests.hpp"

namespace loopnest {
namespace {

TEST_CASE("the lecture's six dataflows end within 2% of each other") {
  const Workload workload = gemm(256, 512, 512);
  std::vector<std::string> names;
  for (const CompareRow& row : answer<CompareJob>(CompareRequest{workload, arch_preset("lecture")}).rows) {
    names.push_back(dataflow_text(row.dataflow, workload));
    CHECK(row.result->best.pj_per_mac == doctest::Approx(5.13).epsilon(0.02).scale(0));
  }
  CHECK(joined(names, " ") == "K|N N|K M|N N|M M|K K|M");
}

TEST_CASE("the number of threads changes nothing") {
  const CompareRequest request{example("alexnet-conv3").workload, arch_preset("lecture"), {}, {}};
  const CompareResult alone = answer<CompareJob>(request, 1);
  CHECK(alone.rows.size() == 42);
  CHECK(answer<CompareJob>(request, 5) == alone);
}

TEST_CASE("a dataflow under which nothing fits is reported, and the others still run") {
  CompareRequest request{gemm(2, 64, 64), arch_preset("lecture"), {}, {}};
  request.arch.levels[1].bytes = 256;
  const CompareResult result = answer<CompareJob>(request, 2);
  CHECK(result.rows.at(0).error->code == "nothing_fits");
  CHECK(result.rows.at(2).result->optimal);
}

}  // namespace
}  // namespace loopnest
