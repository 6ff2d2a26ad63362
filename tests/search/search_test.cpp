#include "search/search.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "search/constraints/first_mapping.hpp"
#include "search/exhaustive.hpp"
#include "search/goal.hpp"
#include "search/mapper.hpp"
#include "search/proof/descent.hpp"
#include "search/rules.hpp"
#include "study/pareto.hpp"
#include "support/requests.hpp"

namespace loopnest {
namespace {

auto near(double value) { return doctest::Approx(value).epsilon(1e-9); }

std::vector<Cost> every_cost(const SearchRequest& request) {
  std::vector<Cost> costs;
  for_each_mapping(request, [&](const Evaluation& e) { costs.push_back(cost_of(e)); }, Orders::of_real_loops);
  return costs;
}

struct Choice {
  double least = 0;  // objective
  double value = 0;  // the chosen mapping's
  double tiebreak = HUGE_VAL;
};

// Of those within the slack of the least objective, the best in the other figure, and then in the objective.
Choice choice_among(const std::vector<Cost>& costs, const SearchOptions& options) {
  const Objective objective = options.objective;
  const auto value = [&](const Cost& cost) {
    return (objective == Objective::cycles ? 1 : cost.energy) * (objective == Objective::energy ? 1 : cost.cycles);
  };
  const auto other = [&](const Cost& cost) { return objective == Objective::energy ? cost.cycles : cost.energy; };
  Choice choice{.least = value(std::ranges::min(costs, {}, value)), .value = HUGE_VAL};
  const double most = choice.least * (1 + (objective == Objective::edp ? 0 : options.slack)) * (1 + 1e-9);
  for (const Cost& cost : costs) {
    if (value(cost) <= most) choice.tiebreak = std::min(choice.tiebreak, other(cost));
  }
  for (const Cost& cost : costs) {
    if (other(cost) <= choice.tiebreak * (1 + 1e-12)) choice.value = std::min(choice.value, value(cost));
  }
  return choice;
}

Evaluation smallest(const SearchRequest& request) { return required_first_mapping(Space(request)); }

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

void check_against_everything(SearchRequest request) {
  const std::vector<Cost> costs = every_cost(request);
  if (costs.empty()) {
    const std::string code = error_of([&] { find_best(request); }).code;
    REQUIRE((code == "nothing_fits" || code.starts_with("constraints_")));
    return;
  }
  for (const Objective objective : {Objective::energy, Objective::cycles, Objective::edp}) {
    request.options.objective = objective;
    const SearchResult result = find_best(request);
    INFO(describe(request, result.best));
    const Choice found = choice_among({cost_of(result.best)}, request.options);
    const Choice right = choice_among(costs, request.options);
    REQUIRE((result.optimal && result.best.fits));
    REQUIRE(broken_rules(request, result.best.mapping).empty());
    REQUIRE(found.value == near(right.value));
    REQUIRE(found.tiebreak == near(right.tiebreak));
    REQUIRE(result.least == near(right.least));
    REQUIRE(result.lower_bound == result.least);
  }
  check_front(request, costs);
}

TEST_CASE("the pruned search finds what trying everything finds") {
  for (std::uint64_t seed = 0; seed < seeds(400); ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    check_against_everything(random_request(random, 150));
  }
}

TEST_CASE("it does so with widths, zeros, windows, systolic arrays, constraints and bypass") {
  for (std::uint64_t seed = 30'000; seed < 30'000 + seeds(400); ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    check_against_everything(random_chip_request(random, 150));
  }
}

TEST_CASE("it does so where windows slide through several levels and across arrays") {
  constexpr std::array statements{"O[p] += I[p+r] * W[r]",         "O[k,p] += I[2*p+r] * W[k,r]",
                                  "O[p] += I[3*p+2*r] * W[r]",     "O[p] += I[p+2*r] * W[r]",
                                  "O[p,q] += I[p+r,q+s] * W[r,s]", "O[p] += I[p+r] * W[p+s]"};
  for (std::uint64_t seed = 40'000; seed < 40'000 + seeds(60); ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    Workload workload = parse_statement(statements.at(random.below(statements.size())));
    const Count most = std::to_array<Count>({12, 5, 3}).at(workload.dims.size() - 2);
    for (Dimension& dim : workload.dims) dim.size = random.between(2, most);
    Arch arch = random_arch(random, workload, 2 + random.below(workload.dims.size() > 3 ? 2 : 3));
    for (Level& level : arch.levels) level.slides = random.below(4) > 0;
    check_against_everything({workload, arch, {}, {.padding = random.below(3) == 0 ? Padding::any : Padding::none}});
  }
}

TEST_CASE("PEs that only run padding still add bandwidth") {
  const Workload workload = make_einsum("O[a] += X[2*a,b] * Y[a]", {{"A", 3}, {"B", 12}});
  const Arch arch{.levels = {{.name = "L0", .kind = MemoryKind::dram},
                             {.name = "L1", .bytes = 240, .rows = 2, .cols = 2, .keeps = {{"O", "X"}}},
                             {.name = "L2", .bytes = 12, .rows = 2, .words_per_cycle = 2.3}}};
  const SearchRequest request{workload, arch, {}, {.objective = Objective::cycles, .padding = Padding::any}};
  CHECK(find_best(request).best.cycles == 20);
  check_against_everything(request);
}

TEST_CASE("an array may take a factor larger than its dimension") {
  for (std::uint64_t seed = 20'000; seed < 20'000 + seeds(80); ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    const auto odd_size = [&] { return 3 + (2 * random.between(0, 2)); };
    const Workload workload =
        make_einsum("O[b,c] += X[b] * Y[a+c]", {{"A", odd_size()}, {"B", odd_size()}, {"C", odd_size()}});
    Arch arch = random_arch(random, workload, 2);
    arch.levels[0].rows = random.between(2, 4);
    arch.levels[0].cols = random.between(2, 3);
    arch.levels[1].rows = arch.levels[1].cols = 1;
    check_against_everything({workload, arch, {}, {.padding = Padding::any, .slack = 0}});
  }
}

// The ways to split a dimension over so many loops and the outermost.
double splits(const Space& space, Dim dim, Count trips, std::size_t loops) {
  if (loops == 0) return 1;
  double ways = 0;
  space.for_each_factor(dim, trips, [&](Count /*factor*/, Count left) {
    ways += splits(space, dim, left, loops - 1);
    return true;
  });
  return ways;
}

TEST_CASE("it does so on problems of thousands of MACs") {
  std::uint64_t checked = 0;
  for (std::uint64_t seed = 10'000; checked < seeds(24); ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    SearchRequest request = any_request(seed, random, 30'000);
    request.options.bypass = false;
    if (request.workload.macs() < 2000 || request.arch.levels.size() < 3) continue;
    for (Level& level : request.arch.levels) level.bytes = level.bytes.value_or(max_size) * 2;
    const Space space(request);
    double blockings = 1;
    for (Dim dim = 0; dim < space.dims; ++dim) {
      blockings *= splits(space, dim, space.rest[dim], space.levels - 1 + space.free_arrays.size());
    }
    if (blockings > 15'000) continue;
    check_against_everything(request);
    ++checked;
  }
}

TEST_CASE("each bound is at most the price of every mapping under it") {
  Count checked = 0;
  for (std::uint64_t seed = 3000; seed < 3000 + seeds(400); ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    const SearchRequest request = any_request(seed, random, random.below(2) == 0 ? 300 : 30000);
    if (!error_of([&] { SearchJob valid(request); }).code.empty()) continue;
    SearchGoal goal(request.options, smallest(request));
    Problem problem{Space(request)};
    Hierarchy hierarchy(problem, Resources{}.memory);
    Rankings rankings(hierarchy, {.time_only = random.below(4) == 0});
    // With no margin at all every branch seems to gain, so that a bound cannot hide the mappings that refute it.
    Descent descent(rankings, goal, {.margin = 0});
    descent.show_to([&](const Evaluation& found, std::span<const Cost> bounds) {
      const Cost price = bounds.back();
      const auto broken = std::ranges::find_if_not(bounds, [&](const Cost& bound) {
        return bound.cycles <= price.cycles && (rankings.scope.time_only || bound.energy <= price.energy * (1 + 1e-10));
      });
      checked += std::ssize(bounds);
      if (broken == bounds.end()) return;
      FAIL("bound ", broken - bounds.begin(), " is ", broken->energy, " pJ and ", broken->cycles, " cycles, above ",
           price.energy, " and ", price.cycles, " of ", describe(request, found));
    });
    while (!descent.done() && problem.work < 300'000) descent.step();
  }
  CHECK(checked > 50'000);
}

TEST_CASE("more padding is never worse, wherever the search is stopped") {
  const Workload conv = make_conv({{"K", 64}, {"C", 48}, {"P", 27}, {"Q", 28}, {"R", 3}, {"S", 3}});
  SearchRequest request = request_for(conv, "any");
  for (Count budget = 1000; budget < 2'000'000; budget *= 4) {
    request.options.budget = budget;
    double least = HUGE_VAL;
    for (const Padding padding : {Padding::none, Padding::awkward, Padding::any}) {
      request.options.padding = padding;
      const SearchResult result = find_best(request);
      CHECK(result.least <= least);
      least = result.least;
    }
  }
}

TEST_CASE("a search cut short has a true lower bound") {
  int cut_short = 0;
  for (std::uint64_t seed = 1000; seed < 1300; ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    SearchRequest request = any_request(seed, random, 20000);
    if (!error_of([&] { SearchJob checked(request); }).code.empty()) continue;
    const double least = find_best(request).lower_bound;
    request.options.budget = random.between(1, 30000);
    const SearchResult result = find_best(request);
    REQUIRE(result.best.fits);
    REQUIRE(result.lower_bound <= least * (1 + 1e-9));
    if (result.optimal) REQUIRE(result.least == near(least));
    cut_short += result.optimal ? 0 : 1;
  }
  CHECK(cut_short > 50);
}

Choice choice_with(const SearchRequest& request, const Resources& resources) {
  Mapper mapper(Space{request}, Mapper::Wanted::best, resources);
  REQUIRE((mapper.advance(default_budget) && mapper.proven()));
  Choice choice = choice_among({cost_of(mapper.goal().choice())}, request.options);
  choice.least = mapper.goal().least();
  return choice;
}

TEST_CASE("a search that runs out of memory, or splits into parts, finds the same") {
  for (std::uint64_t seed = 2000; seed < 2000 + seeds(300); ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    const SearchRequest request = any_request(seed, random, 2000);
    if (!error_of([&] { SearchJob checked(request); }).code.empty()) continue;
    const Choice usual = choice_with(request, {});
    for (const Resources& resources :
         {Resources{.memory = random.between(0, 30'000)}, Resources{.work_alone = random.between(0, 3000)}}) {
      const Choice found = choice_with(request, resources);
      REQUIRE((found.least == near(usual.least) && found.value == near(usual.value) &&
               found.tiebreak == near(usual.tiebreak)));
    }
  }
}

TEST_CASE("a search with a great many stages keeps to its memory") {
  Workload workload = parse_statement("O[a,b,c,d] += X[a+e,b+f,g,h] * Y[c,e,g,i] * Z[d,f,h,j]");
  for (Dimension& dim : workload.dims) dim.size = 6;
  Arch arch{.levels = {{.name = "L0", .kind = MemoryKind::dram}}};
  for (int level = 1; level < 6; ++level) {
    arch.levels.push_back(
        {.name = "L" + std::to_string(level), .bytes = (256 * kb) >> (2 * level), .words_per_cycle = 8});
  }
  constexpr Count memory = 1'000'000;
  const SearchRequest request{workload, arch, {}, {}};
  SearchGoal goal(request.options, smallest(request));
  Problem problem{Space(request)};
  Hierarchy hierarchy(problem, memory);
  Rankings rankings(hierarchy, {});
  for (Descent descent(rankings, goal, {}); !descent.done() && problem.work < 200'000;) descent.step();
  CHECK(hierarchy.allowance.used_up());
  CHECK(hierarchy.allowance.held < 2 * memory);
}

TEST_CASE("threads change nothing in a long search, proven or not") {
  SearchRequest request = request_for(example("alexnet-conv3").workload, "any", "eyeriss-like");
  request.options.padding = Padding::any;
  for (const Count budget : {Count{1'500'000}, Count{seeds(20) * 1'000'000}}) {
    request.options.budget = budget;
    Mapper alone(Space{request}, Mapper::Wanted::best, {.work_alone = 100'000});
    Mapper shared(Space{request}, Mapper::Wanted::best, {.threads = 3, .work_alone = 100'000});
    while (!alone.advance(77'777)) {
    }
    REQUIRE(shared.advance(max_budget));
    CHECK(alone.goal().kept() == shared.goal().kept());
    CHECK(alone.lower_bound() == shared.lower_bound());
    CHECK(alone.work_done() == shared.work_done());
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
    CHECK(job.result() == find_best(request));
  }
}

TEST_CASE("a GEMM on the lecture's machine agrees with the plain search") {
  const SearchRequest request = request_for(gemm(32, 128, 64), "K|N");
  CHECK(find_best(request).best.total_pj == near(exhaustive_search(request).total_pj));
}

TEST_CASE("replication fills the array, and the best fill beats the greedy one") {
  const auto utilization = [](const SearchRequest& request) { return find_best(request).best.utilization; };
  CHECK(utilization(request_for(gemm(960, 64, 3), "K|N")) == 3.0 / 16);
  CHECK(utilization(request_for(gemm(960, 64, 3), "KM|N")) == 15.0 / 16);
  SearchRequest request = request_for(gemm(64, 64, 12), "KM|N");
  request.options.objective = Objective::cycles;
  CHECK(utilization(request) == 0.75);
  request.options.fill = Fill::best;
  CHECK(utilization(request) == 1);
}

TEST_CASE("a memory too small for any tile is named, with the bytes that it lacks") {
  SearchRequest request = request_for(gemm(256, 512, 512), "K|N");
  request.arch.levels[2].bytes = 4;
  const Message error = error_of([&] { find_best(request); });
  CHECK(error.text ==
        "Nothing fits: the smallest RF tiles need 6 B (A 2, B 2, C 2) and RF holds 4 B, 2 B too few; enlarge RF, or "
        "use fewer bits");
  CHECK(error.path == "arch.levels[2].bytes");
}

TEST_CASE("the largest sizes end within their budget") {
  for (const Workload& workload : {gemm(max_size, 1024, 512), gemm(110880, 110880, 83160), gemm(1, 1, 1)}) {
    SearchRequest request = request_for(workload, "any");
    request.options.padding = Padding::any;
    request.options.budget = 10'000'000;
    const SearchResult result = find_best(request);
    CHECK(result.best.fits);
    CHECK(result.lower_bound <= result.best.total_pj);
  }
}

}  // namespace
}  // namespace loopnest
