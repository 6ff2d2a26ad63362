#include "app/fusion/answers.hpp"

#include "app/fusion/chain_edits.hpp"
#include "app/numbers.hpp"

namespace loopnest::inline app {
namespace {

// A curve has a dozen chains, and one that cannot be proven runs for its whole budget.
constexpr Count curve_budget = 30'000'000;

ChainTrafficRequest curve_request(const State& state) {
  const SearchOptions& options = state.request.options;
  return {state.fusion.recipe,
          state.fusion.elements,
          state.request.arch,
          {.padding = options.padding, .budget = std::min(options.budget, curve_budget)}};
}

// They pass through the present size, and are the same for each of them, so that a click moves no point.
std::vector<Count> doublings_through(Count size, Count least, Count most) {
  Count first = size;
  while (first % 2 == 0 && first / 2 >= least) first /= 2;
  std::vector<Count> sizes{first};
  while (sizes.back() < size || sizes.back() * 2 <= most) sizes.push_back(sizes.back() * 2);
  // Below an odd size, the nearest.
  while (sizes.front() / 2 >= least) sizes.insert(sizes.begin(), sizes.front() / 2);
  return sizes;
}

}  // namespace

const ChainAnswer& ask_chain(App& app) {
  return app.answers().ask("chain", chain_request(app.state()), Priority::headline, Reports::last_only);
}

const SolvedChain* solved_chain(const ChainAnswer& answer) {
  return answer.last && answer.last->result.unfused && answer.last->result.best ? &*answer.last : nullptr;
}

const ChainTrafficAnswer& ask_buffer_curve(App& app) {
  ChainTrafficRequest request = curve_request(app.state());
  request.sizes = slider_stops(Count{4} << 10, Count{32} << 20, false);
  if (request.arch.levels.size() > buffer_level) {
    Level& buffer = request.arch.levels[buffer_level];
    buffer.bytes = request.sizes.back();
    buffer.energy_pj = buffer.write_pj = std::nullopt;
  }
  return app.answers().ask("chain buffers", request, Priority::shown, Reports::last_only);
}

const ChainTrafficAnswer& ask_growth_curve(App& app) {
  ChainTrafficRequest request = curve_request(app.state());
  request.grow = growing_dims(app.state());
  const Count size = request.grow.empty() ? 1 : size_in(request.recipe, request.grow[0]);
  request.sizes = has_window(request.recipe) ? doublings_through(size, 4, 512) : doublings_through(size, 32, 16384);
  return app.answers().ask("chain growth", request, Priority::shown, Reports::last_only);
}

ShownPlan searched_plan(const ChainResult& result) {
  const std::size_t groups = result.best ? result.best->groups.size() : 1;
  if (groups > 1 && groups < result.best->steps.size()) return {PlanKind::best, &*result.best};
  return {PlanKind::fused, result.fused ? &*result.fused : nullptr};
}

ShownPlan rival_plan(const SolvedChain& solved) {
  if (solved.request.own.empty()) return searched_plan(solved.result);
  return {PlanKind::own, solved.result.own ? &*solved.result.own : nullptr};
}

}  // namespace loopnest::inline app
