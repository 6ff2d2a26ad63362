#include "search/search.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "search/descent.hpp"
#include "search/exhaustive.hpp"
#include "search/goal.hpp"
#include "search/pareto.hpp"
#include "search/requests.hpp"

namespace loopnest {
namespace {

auto near(double value) { return doctest::Approx(value).epsilon(1e-9); }

std::vector<Cost> every_cost(const SearchRequest& request) {
  std::vector<Cost> costs;
  for_each_mapping(request, [&](const Evaluation& e) { costs.push_back(cost_of(e)); }, Orders::of_real_loops);
  return costs;
}

// The least objective, and the least of the other figure among its ties.
std::pair<double, double> best_of(const std::vector<Cost>& costs, Objective objective) {
  const auto value = [&](const Cost& cost) {
    return (objective == Objective::cycles ? 1 : cost.energy) * (objective == Objective::energy ? 1 : cost.cycles);
  };
  const double least = value(std::ranges::min(costs, {}, value));
  double tiebreak = HUGE_VAL;
  for (const Cost& cost : costs) {
    if (value(cost) > least * (1 + 1e-9)) continue;
    tiebreak = std::min(tiebreak, objective == Objective::energy ? cost.cycles : cost.energy);
  }
  return {least, tiebreak};
}

void check_front(const SearchRequest& request, const std::vector<Cost>& costs) {
  ParetoJob job(request);
  finish(job);
  const auto [points, optimal] = job.result();
  REQUIRE(optimal);
  for (std::size_t i = 1; i < points.size(); ++i) {
    REQUIRE((points[i].total_pj > points[i - 1].total_pj && points[i].cycles < points[i - 1].cycles));
  }
  REQUIRE(std::ranges::all_of(costs, [&](const Cost& cost) {
    return std::ranges::any_of(points, [&](const Evaluation& point) {
      return point.total_pj <= cost.energy * (1 + 2e-9) && cost_of(point).cycles <= cost.cycles;
    });
  }));
}

TEST_CASE("the pruned search finds what trying everything finds") {
  for (std::uint64_t seed = 0; seed < seeds(400); ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    SearchRequest request = random_request(random, 150);
    const std::vector<Cost> costs = every_cost(request);
    if (costs.empty()) {
      REQUIRE(error_of([&] { search(request); }).code == "nothing_fits");
      continue;
    }
    for (const Objective objective : {Objective::energy, Objective::cycles, Objective::edp}) {
      request.options.objective = objective;
      const SearchResult result = search(request);
      INFO(describe(request, result.best));
      const auto [value, tiebreak] = best_of({cost_of(result.best)}, objective);
      const auto [least, least_tiebreak] = best_of(costs, objective);
      REQUIRE((result.optimal && result.best.fits));
      REQUIRE(value == near(least));
      REQUIRE(tiebreak == near(least_tiebreak));
      REQUIRE(result.lower_bound == value);
    }
    check_front(request, costs);
  }
}

TEST_CASE("a search cut short has a true lower bound") {
  int cut_short = 0;
  for (std::uint64_t seed = 1000; seed < 1300; ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    SearchRequest request = random_request(random, 20000);
    if (!error_of([&] { SearchJob checked(request); }).code.empty()) continue;
    const double least = search(request).lower_bound;
    request.options.budget = random.between(1, 30000);
    const SearchResult result = search(request);
    REQUIRE(result.best.fits);
    REQUIRE(result.lower_bound <= least * (1 + 1e-9));
    if (result.optimal) REQUIRE(objective_value(result.best, request.options.objective) == near(least));
    cut_short += result.optimal ? 0 : 1;
  }
  CHECK(cut_short > 50);
}

TEST_CASE("a coarse table finds the same as an exact one") {
  for (std::uint64_t seed = 2000; seed < 2300; ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    const SearchRequest request = random_request(random, 5000);
    if (!error_of([&] { SearchJob checked(request); }).code.empty()) continue;
    const Objective objective = request.options.objective;
    SearchGoal goal(objective, evaluate(request.workload, request.arch, Space(request).smallest_mapping()));
    for (Descent descent(Space(request), goal, 1, 1 + random.below(20)); !descent.done();) descent.step();
    REQUIRE(objective_value(goal.kept().front(), objective) == near(search(request).lower_bound));
  }
}

TEST_CASE("how a job is sliced changes nothing, and its progress never falls") {
  SearchRequest request = request_for(example("resnet-1x1").workload, "any", "paper");
  request.options.distribution = true;
  for (const Count budget : {Count{100'000}, default_budget}) {
    request.options.budget = budget;
    SearchJob job(request);
    int slices = 0;
    for (double progress = 0; !job.advance(777); ++slices) {
      REQUIRE(job.progress() >= progress);
      progress = job.progress();
    }
    CHECK(slices > 100);
    CHECK(job.progress() == 1);
    CHECK(job.result() == search(request));
  }
}

TEST_CASE("a GEMM on the lecture's machine agrees with the plain search") {
  const SearchRequest request = request_for(gemm(32, 128, 64), "K|N");
  CHECK(search(request).best.total_pj == near(exhaustive_search(request).total_pj));
}

TEST_CASE("replication fills the array, and the best fill beats the greedy one") {
  const auto utilization = [](const SearchRequest& request) { return search(request).best.utilization; };
  CHECK(utilization(request_for(gemm(960, 64, 3), "K|N")) == 3.0 / 16);
  CHECK(utilization(request_for(gemm(960, 64, 3), "KM|N")) == 15.0 / 16);
  SearchRequest request = request_for(gemm(64, 64, 12), "KM|N");
  request.options.objective = Objective::cycles;
  CHECK(utilization(request) == 0.75);
  request.options.fill = Fill::best;
  CHECK(utilization(request) == 1);
}

TEST_CASE("padding rescues prime sizes") {
  const auto padded = [](const Workload& workload, const char* dataflow, Objective objective) {
    SearchRequest request = request_for(workload, dataflow);
    request.options.padding = true;
    request.options.objective = objective;
    const SearchResult result = search(request);
    CHECK(result.optimal);
    return result.best;
  };
  const Workload primes = gemm(1009, 1013, 1019);
  CHECK(search(request_for(primes, "any")).best.pes_used == 1);
  CHECK(padded(primes, "any", Objective::energy).pj_per_mac <= 5.09);
  CHECK(padded(gemm(197, 3072, 768), "M|N", Objective::energy).pj_per_mac <= 5.47);
  CHECK(padded(primes, "any", Objective::cycles).utilization >= 0.94);
  CHECK(padded(gemm(197, 3072, 768), "M|N", Objective::cycles).utilization >= 0.94);
  CHECK(padded(gemm(1, 50257, 768), "K|N", Objective::cycles).utilization >= 0.94);
}

TEST_CASE("a memory too small for any tile is named, with the bytes that it lacks") {
  SearchRequest request = request_for(gemm(256, 512, 512), "K|N");
  request.arch.levels[2].bytes = 4;
  const Message error = error_of([&] { search(request); });
  CHECK(error.text == "Nothing fits: the smallest RF tiles need 6 B (A 2, B 2, C 2) and RF holds 4 B; add 2 B to it");
  CHECK(error.path == "arch.levels[2].bytes");
}

TEST_CASE("the largest sizes end within their budget") {
  for (const Workload& workload : {gemm(max_size, 1024, 512), gemm(110880, 110880, 83160), gemm(1, 1, 1)}) {
    SearchRequest request = request_for(workload, "any");
    request.options.padding = true;
    request.options.budget = 10'000'000;
    const SearchResult result = search(request);
    CHECK(result.best.fits);
    CHECK(result.lower_bound <= result.best.total_pj);
  }
}

}  // namespace
}  // namespace loopnest
