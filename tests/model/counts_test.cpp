#include "model/counts.hpp"

#include <doctest/doctest.h>

#include "support/problems.hpp"
#include "support/walked.hpp"

namespace loopnest {
namespace {

TEST_CASE("the formulas count what the walker counts") {
  for (std::uint64_t seed = 0; seed < 800; ++seed) {
    Random random(seed);
    Workload workload = random_einsum(random, 2 + random.below(4));
    Arch arch = random_arch(random, workload, 1 + random.below(6));
    if (seed % 2 == 1) add_chip_fields(random, workload, arch);
    const Mapping mapping = random_mapping(random, workload, arch);
    INFO("seed ", seed, ": ", statement(workload), " ", mapping_text(mapping, workload, arch));
    require_walked(workload, arch, mapping);
  }
}

TEST_CASE("a tile stays put over the innermost loops that do not index it") {
  const Workload workload = gemm(256, 512, 512);
  const Nest nest = flatten(
      parse_mapping("DRAM: M2 N4 K8; GB: N2 M128 rows K16 cols N16; RF: N4 K4", workload, arch_preset("lecture")));
  using Loops = std::vector<std::size_t>;
  CHECK(stationarity(nest, workload.tensors[2], 1).reloading == Loops{0, 1});
  CHECK(stationarity(nest, workload.tensors[2], 1).stationary == Loops{2});
  CHECK(stationarity(nest, workload.tensors[1], 2).stationary == Loops{4});
  CHECK(stationarity(nest, workload.tensors[0], 2).stationary.empty());
}

}  // namespace
}  // namespace loopnest
