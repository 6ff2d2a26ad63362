// With no option, the answer is one that an engineer would build.
#include <doctest/doctest.h>

#include "catalog/built_in_networks.hpp"
#include "search/rules.hpp"
#include "search/search.hpp"
#include "search/space.hpp"
#include "study/network.hpp"
#include "study/sweep.hpp"
#include "study/tune.hpp"
#include "support/requests.hpp"

namespace loopnest {
namespace {

Total llama(const Pass& pass, const char* dataflow, Padding padding) {
  const NetworkRequest request{
      built_in_network("llama-3-8b", pass), arch_preset("lecture"), dataflow, {.padding = padding}};
  return answer<NetworkJob>(request).total;
}

TEST_CASE("a size is awkward if it is over 16 and its divisors leave a gap") {
  for (const Count size : {17, 27, 55, 197, 1021, 50257}) CHECK(is_awkward(size));
  for (const Count size : {1, 13, 16, 56, 768, 960, 1000}) CHECK(!is_awkward(size));
}

TEST_CASE("awkward sizes are padded without being asked, and no others") {
  SearchRequest primes = request_for(gemm(1009, 1013, 1019), "any");
  const SearchResult result = find_best(primes);
  CHECK((result.optimal && result.best.pj_per_mac <= 5.09 && result.best.utilization > 0.94));
  primes.options.padding = Padding::none;
  CHECK(find_best(primes).best.pes_used == 1);
  CHECK(find_best(request_for(gemm(1, 50257, 768), "K|N")).best.pes_used == 256);
  CHECK(find_best(request_for(gemm(197, 3072, 768), "M|N")).best.pes_used == 256);

  const SearchRequest mixed = request_for(gemm(197, 1000, 13), "M|N");
  CHECK(padded_sizes(flatten(find_best(mixed).best.mapping), mixed.workload) == std::vector<Count>{208, 1000, 13});
  const auto faults = [&](const char* text) {
    return broken_rules(mixed, parse_mapping(text, mixed.workload, mixed.arch)).size();
  };
  CHECK(faults("DRAM: M13 N100 K13; GB: rows M16 cols N10") == 0);
  CHECK(faults("DRAM: M13 N100 K14; GB: rows M16 cols N10") == 1);
}

TEST_CASE("a greedy fill takes the largest padded factor that fits, and never passes the limit on MACs") {
  const auto rows = [](Count m, Count n, Count k) {
    return bounds_product(Space(request_for(gemm(m, n, k), "M|")).fixed[1].rows);
  };
  CHECK(rows(197, 1, 1) == 16);
  CHECK(rows(35, 1, 1) == 12);
  CHECK(rows(1000, 1, 1) == 10);
  CHECK(rows(17, 1 << 23, 7'895'160) == 1);
}

TEST_CASE("Llama at a prime number of tokens is close to its fully padded energy") {
  const Total usual = llama({.tokens = 1021}, "any", Padding::awkward);
  CHECK(usual.energy_pj <= 1.1 * llama({.tokens = 1021}, "any", Padding::any).energy_pj);
  CHECK(llama({.phase = Phase::decode}, "ws", Padding::any).utilization() >= 0.9);
}

TEST_CASE("the slack buys the fastest mapping, and the bound stays on the least energy") {
  SearchRequest request = request_for(gemm(1, 14336, 4096), "K|N");
  request.options.fill = Fill::best;
  const SearchResult usual = find_best(request);
  request.options.slack = 0;
  const SearchResult strict = find_best(request);
  CHECK(usual.best.utilization == 1);
  CHECK(strict.best.utilization < 0.1);
  CHECK(usual.lower_bound == doctest::Approx(strict.best.total_pj));
  CHECK(usual.best.total_pj <= 1.01 * usual.lower_bound);
  request.options.slack = -0.1;
  CHECK(error_of([&] { find_best(request); }).path == "search.slack");
}

TEST_CASE("a named dataflow replicates on a convolution, and is a pair on a GEMM") {
  const Workload conv = example("alexnet-conv3").workload;
  const Workload product = gemm(8, 8, 8);
  const Arch arch = arch_preset("lecture");
  for (const auto& [name, on_conv, on_gemm] : {std::array{"ws", "CRS|K", "K|N"},
                                               {"Output-Stationary", "PQN|K", "M|N"},
                                               {"IS", "PQN|C", "M|K"},
                                               {"rs", "RCK|P", "K|M"}}) {
    CHECK(dataflow_text(parse_dataflow(name, conv), conv) == on_conv);
    CHECK(dataflow_text(layer_dataflow(name, product, arch), product) == on_gemm);
    CHECK(dataflow_text(layer_dataflow(on_conv, product, arch), product) == on_gemm);
  }
  CHECK(error_of([&] { parse_dataflow("rs", product); }).code == "dataflow_name_unsuited");
}

TEST_CASE("a level's own energy follows its size in a sweep and in tuning") {
  Study study{example("lecture-prefill").workload, arch_preset("lecture"), "K|N", {}};
  study.arch.levels[1].energy_pj = 10;
  study.arch.levels[2].energy_pj = 1;
  const SweepRequest sweep{study, {{"GB", Knob::bytes, {{256 * kb}}}, {"RF", Knob::bytes, {{16}}}}};
  const Arch swept = point_machine(sweep, 0);
  CHECK(*swept.levels[1].energy_pj == doctest::Approx(15));
  CHECK(*swept.levels[2].energy_pj == doctest::Approx(0.25));

  const Arch tuned = answer<TuneJob>(TuneRequest{study}).best->arch;
  REQUIRE(tuned.levels.back().bytes < 64);
  CHECK(*tuned.levels.back().energy_pj == doctest::Approx(real(*tuned.levels.back().bytes) / 64));
}

}  // namespace
}  // namespace loopnest
