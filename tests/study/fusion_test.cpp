#include <doctest/doctest.h>

#include <map>

#include "search/exhaustive.hpp"
#include "study/fusion/chain_job.hpp"
#include "study/fusion/examples.hpp"
#include "study/layers.hpp"
#include "study/shapes.hpp"
#include "support/requests.hpp"
#include "support/walked.hpp"

namespace loopnest {
namespace {

using Costs = Front<bool>;

ChainRecipe random_recipe(Random& random) {
  const auto size = [&] { return random.between(1, 3); };
  const auto large = [&] { return random.between(2, 5); };
  const Count outputs = large();
  const Count filter = random.between(2, 3);
  const std::vector<ChainRecipe> recipes{
      {{"S[m,n] += Q[m,d] * K[n,d]", "O[m,e] += S[m,n] * V[n,e]"},
       {{"M", large()}, {"N", large()}, {"D", size()}, {"E", size()}}},
      {{"T[m,n] += X[m] * A[n]", "U[m,e] += B[n,e] * T[m,n]", "Y[m] += U[m,e] * C[e]"},
       {{"M", large()}, {"N", size()}, {"E", size()}}},
      {{"D[g,p] += X[g,p+r] * F[g,r]", "Y[k,p] += D[g,p] * W[k,g]"},
       {{"G", size()}, {"P", outputs}, {"R", filter}, {"K", size()}}},
      {{"E[g,h] += X[h] * W[g]", "D[g,p] += E[g,p+r] * F[g,r]"},
       {{"G", large()}, {"H", outputs + filter - 1}, {"P", outputs}, {"R", filter}}},
      {{"S[a,b,c] += X[a,b] * Y[b,c] * Z[a]", "O[a] += S[a,b,c] * V[c]"},
       {{"A", size()}, {"B", size()}, {"C", large()}}},
  };
  return recipes[random.below(recipes.size())];
}

ChainRequest random_chain_request(Random& random) {
  ChainRequest request{.recipe = random_recipe(random)};
  Workload roles = gemm(1, 1, 1);
  request.arch = random_arch(random, roles, 2 + random.below(2));
  request.arch.levels[0].rows = request.arch.levels[0].cols = 1;
  request.arch.levels[1].bytes = 2 * random.between(4, 30);
  if (random.below(2) == 0) add_chip_fields(random, roles, request.arch);
  request.arch = with_roles(request.arch, roles);
  request.elements = roles.elements;
  request.options.objective = static_cast<Objective>(random.below(3));
  request.options.slack = std::to_array({0.0, default_slack, 0.2}).at(random.below(3));
  request.options.padding = random.below(4) == 0 ? Padding::any : Padding::none;
  request.options.bypass = request.arch.levels.size() == 2 && random.below(6) == 0;
  if (random.below(4) == 0) request.dataflow = "ws";
  if (random.below(8) == 0) request.options.constraints = {{"L1", {.innermost = {request.recipe.dims[0].name}}}};
  return request;
}

Costs added(const Costs& one, const Costs& other) {
  return sums(one, other, [](bool, bool) { return true; });
}

void add_all(Costs& costs, const Costs& more) {
  for (const auto& point : more.points()) costs.add(point.cost, true);
}

// Every shared loop, order, resident set and mapping.
class PlainFuser {
 public:
  explicit PlainFuser(const ChainRequest& request) : request_(request) {}

  Costs fused(const Chain& chain) {
    Costs costs;
    Fusion fusion;
    for (const std::vector<Dim>& thread : chain.shareable()) fusion.shared.push_back({thread[0], 1});
    choose_bounds(chain, fusion, 0, costs);
    return costs;
  }

  Costs cut_anywhere(const Chain& chain) {
    Costs costs = fused(chain);
    const std::size_t steps = chain.steps.size();
    for (std::size_t head = 1; head < steps; ++head) {
      add_all(costs, added(fused(chain.part(0, head)), cut_anywhere(chain.part(head, steps - head))));
    }
    return costs;
  }

  Costs of_steps(const std::vector<Workload>& slices) {
    Costs costs;
    costs.add({}, true);
    for (const Workload& slice : slices) costs = added(costs, of_step(slice));
    return costs;
  }

 private:
  const Costs& of_step(const Workload& slice) {
    const auto known = std::ranges::find(steps_, slice, &std::pair<Workload, Costs>::first);
    if (known != steps_.end()) return known->second;
    Costs& costs = steps_.emplace_back(slice, Costs{}).second;
    if (slice.slicing.held_bytes > real(*request_.arch.levels[1].bytes)) return costs;
    Workload whole = slice;
    for (Dim dim = 0; dim < whole.dims.size(); ++dim) whole.dims[dim].size = whole_size(slice, dim);
    const SearchRequest step{slice, request_.arch, layer_dataflow(request_.dataflow, whole, request_.arch),
                             layer_options(request_.options, slice)};
    for_each_mapping(step, [&](const Evaluation& e) { costs.add(cost_of(e), true); }, Orders::of_real_loops);
    return costs;
  }

  void choose_bounds(const Chain& chain, Fusion& fusion, std::size_t loop, Costs& costs) {
    if (loop == fusion.shared.size()) {
      choose_orders(chain, fusion, costs);
      return;
    }
    const Count size = chain.steps[0].dims[fusion.shared[loop].dim].size;
    for (Count bound = 1; bound <= size; ++bound) {
      const Count slice = ceil_div(size, bound);
      if (may_pad(size, request_.options.padding) ? ceil_div(size, slice) != bound : slice * bound != size) continue;
      fusion.shared[loop].bound = bound;
      choose_bounds(chain, fusion, loop + 1, costs);
    }
  }

  void choose_orders(const Chain& chain, Fusion fusion, Costs& costs) {
    std::vector<StepTensor> tensors = chain.outer_tensors();
    std::erase_if(tensors, [&](const StepTensor& place) {
      return chain.steps.size() == 1 || !keeps(request_.arch.levels[1], chain.steps[place.step], place.tensor);
    });
    std::erase_if(fusion.shared, [](const Loop& loop) { return loop.bound == 1; });
    for (bool more = true; more; more = std::ranges::next_permutation(fusion.shared, {}, &Loop::dim).found) {
      for (unsigned set = 0; set < bit(tensors.size()); ++set) {
        fusion.resident.clear();
        for (unsigned left = set; left != 0; left &= left - 1) fusion.resident.push_back(tensors[first_of(left)]);
        add_all(costs, of_steps(fused_steps(chain, request_.arch, fusion)));
      }
    }
  }

  const ChainRequest& request_;
  std::deque<std::pair<Workload, Costs>> steps_;
};

void check_plan(const std::optional<Plan>& plan, const Costs& costs, const SearchOptions& options) {
  const Costs::Point* right = costs.choice(options);
  REQUIRE(plan.has_value() == (right != nullptr));
  if (!plan) return;
  for (const PlanStep& step : plan->steps) REQUIRE(step.evaluation.fits);
  REQUIRE(plan->energy_pj == doctest::Approx(right->cost.energy).epsilon(1e-8));
  REQUIRE(plan->cycles == right->cost.cycles);
}

TEST_CASE("a chain's search finds what trying everything finds") {
  std::uint64_t checked = 0;
  for (std::uint64_t seed = 0; checked < seeds(24); ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    const ChainRequest request = random_chain_request(random);
    if (!error_of([&] { ChainJob valid(request); }).code.empty()) continue;
    ChainJob job(request);
    finish(job);
    const ChainResult& result = job.result();
    const Chain chain = request.chain();
    PlainFuser plain(request);
    REQUIRE(result.optimal);
    check_plan(result.unfused, plain.of_steps(chain.steps), request.options);
    check_plan(result.fused, plain.fused(chain), request.options);
    check_plan(result.best, plain.cut_anywhere(chain), request.options);
    ++checked;
  }
}

TEST_CASE("the formulas count what the walker counts in a fused step") {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Random random(seed);
    Workload slice = random_einsum(random, 2 + random.below(3));
    Arch arch = random_arch(random, slice, 2 + random.below(3));
    if (random.below(2) == 0) add_chip_fields(random, slice, arch);
    Mapping mapping = random_mapping(random, slice, arch);
    for (std::vector<Loop>* side : {&mapping[0].rows, &mapping[0].cols}) {
      for (const Loop& loop : std::exchange(*side, {})) mapping[0].loops.push_back(loop);
    }
    std::vector<Dim> dims = all_dims(slice);
    random.shuffle(dims);
    for (const Dim dim : std::span(dims).first(std::min<std::size_t>(dims.size(), random.below(3)))) {
      const Count bound = random.between(2, 3);
      slice.slicing.shared.push_back({dim, bound, bound * slice.dims[dim].size});
    }
    slice.slicing.intermediates = static_cast<unsigned>(random.below(16) & random.below(16));
    slice.slicing.resident = static_cast<unsigned>(random.below(16)) & ~slice.slicing.intermediates;
    INFO("seed ", seed, ": ", statement(slice), " ", mapping_text(mapping, slice, arch));
    require_walked(slice, arch, mapping, 1);
  }
}

ChainResult run_chain(const ChainRequest& request, Count slice = slice_work) {
  ChainJob job(request);
  for (double progress = 0; !job.advance(slice); progress = job.progress()) CHECK(job.progress() >= progress);
  return job.result();
}

TEST_CASE("fused attention never moves its scores, however the job is sliced") {
  const ChainRequest request{.recipe = chain_example("attention").recipe, .arch = arch_preset("lecture")};
  const ChainResult result = run_chain(request);
  CHECK(result.optimal);
  CHECK(result.best == result.fused);
  CHECK(dram_traffic(*result.unfused, request.arch)[2].dram_words == 2 * 4096 * 4096);
  CHECK(dram_traffic(*result.fused, request.arch)[2].dram_words == 0);
  CHECK(result.fused->dram_words >= compulsory_words(request.chain(), request.arch));
  CHECK(run_chain(request, 777) == result);
}

TEST_CASE("attention's keys and values are no weights, and a projection after it has some") {
  ChainRecipe recipe = chain_example("attention").recipe;
  recipe.statements.emplace_back("Y[m,d] += O[m,e] * W[e,d]");
  const auto second_operands = [&](const Elements& elements) {
    const Arch arch = arch_preset("lecture");
    return mapped(make_chain(recipe, elements).steps,
                  [&](const Workload& step) { return element_bits(step, arch, 1); });
  };
  CHECK(second_operands({.bits = {{"input", 8}, {"weight", 4}}}) == std::vector<Count>{8, 8, 4});
  CHECK(second_operands({.bits = {{"input", 8}, {"K", 2}}}) == std::vector<Count>{2, 8, 16});
  recipe.activations = {"KV"};
  CHECK(error_of([&] { make_chain(recipe); }).path == "chain.activations");
}

TEST_CASE("a chain with any budget has plans that fit") {
  ChainRequest request{.recipe = chain_example("separable").recipe, .arch = arch_preset("lecture")};
  const double least = run_chain(request).fused->energy_pj / (1 + default_slack);
  for (request.options.budget = 1; request.options.budget < 1'000'000; request.options.budget *= 8) {
    const ChainResult result = run_chain(request);
    REQUIRE((result.unfused && result.fused && result.best));
    CHECK(!result.optimal);
    CHECK(result.fused->energy_pj >= least);
  }
}

TEST_CASE("groups chosen by hand are costed, or told that they have no room") {
  ChainRequest request{.recipe = chain_example("attention").recipe, .arch = arch_preset("lecture")};
  request.own = {{2, run_chain(request).fused->groups[0].fusion}};
  ChainResult result = run_chain(request);
  CHECK(own_ratio(*result.own, *result.best, Objective::energy) == doctest::Approx(1));
  request.own = {{1}, {1}};
  result = run_chain(request);
  CHECK(largest_cause(*result.own, *result.best, request.arch, Objective::energy).code == "cause_cut");
  request.own = {{2}};
  result = run_chain(request);
  CHECK(!result.own);
  CHECK(result.own_problem->code == "fusion_no_room");
}

TEST_CASE("a chain that does not connect names the statement and the tensor") {
  const auto refusal = [](const char* second, Count h) {
    return error_of([&] { make_chain({{"E[g,h] += X[h] * W[g]", second}, {{"G", 2}, {"H", h}, {"P", 4}, {"R", 3}}}); });
  };
  CHECK(refusal("D[g,p] += E[g,p+r] * F[g,r]", 6).code.empty());
  CHECK(refusal("D[g,p] += E[g,2*p+r] * F[g,r]", 10).code.empty());
  CHECK(refusal("D[g,p] += E[g,p+r] * F[g,r]", 7).text ==
        "Statement 2 reads 6 along axis 2 of E, and statement 1 writes 7; make the sizes agree");
  CHECK(refusal("D[g,p] += T[g,p+r] * F[g,r]", 6).text ==
        "Statement 2 does not read E, which statement 1 writes; make it one of its operands");
  CHECK(refusal("D[g,p] += E[g,p,r] * F[g,r]", 6).code == "chain_axes_differ");
  CHECK(refusal("D[g,p] += E[g,p+r] * W[g,r]", 6).code == "chain_tensor_reused");
  CHECK(refusal("D[g,p] += E[g,p+r] *", 6).path == "chain.statements[1]");
}

}  // namespace
}  // namespace loopnest
