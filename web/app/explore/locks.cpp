#include "app/explore/locks.hpp"

#include <algorithm>
#include <utility>

#include "app/state.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

auto& bounds_on(auto& constraints, LoopKind kind) {
  if (kind == LoopKind::temporal) return constraints.factors;
  return kind == LoopKind::row ? constraints.rows : constraints.cols;
}

auto* named_entry(auto& entries, const std::string& name) {
  const auto found = std::ranges::find_if(entries, [&](const auto& entry) { return same_name(entry.first, name); });
  return found == entries.end() ? nullptr : &found->second;
}

void drop_empty(Locks& locks) {
  std::erase_if(locks, [](const auto& entry) { return entry.second.empty(); });
}

Count bound_in(const Solution& solution, const std::string& level, LoopKind kind, const std::string& dim) {
  const Shelf shelf{level_named(solution.request.arch, level, {}), kind};
  return bound_of(loops_on(solution.mapping, shelf), solution.request.workload.dim_named(dim, {}));
}

Count size_in(const Solution& solution, const FixedBound& fixed, const std::string& dim) {
  const Workload& workload = solution.request.workload;
  return fixed.of(workload.dims[workload.dim_named(dim, {})]);
}

}  // namespace

std::optional<Count> locked_bound(const SearchRequest& request, Shelf shelf, Dim dim) {
  const auto* const level = named_entry(request.options.constraints, request.arch.levels[shelf.level].name);
  if (level == nullptr) return std::nullopt;
  const auto* const fixed = named_entry(bounds_on(*level, shelf.kind), request.workload.dims[dim].name);
  return fixed == nullptr ? std::nullopt : std::optional(fixed->of(request.workload.dims[dim]));
}

void toggle_lock(State& state, const Mapping& mapping, Shelf shelf, Dim dim) {
  SearchRequest& request = state.request;
  // Another edit in the same frame may have changed the problem.
  validate(mapping, request.workload, request.arch);
  Locks& locks = request.options.constraints;
  const std::string& level = request.arch.levels[shelf.level].name;
  const std::string& name = request.workload.dims[dim].name;
  if (named_entry(locks, level) == nullptr) locks.emplace_back(level, LevelConstraints{});
  Named<FixedBound>& bounds = bounds_on(*named_entry(locks, level), shelf.kind);
  if (std::erase_if(bounds, [&](const auto& entry) { return same_name(entry.first, name); }) == 0) {
    bounds.emplace_back(name, FixedBound{bound_of(loops_on(mapping, shelf), dim)});
    state.view.practice.mapping = without_unit_loops(mapping);
  }
  drop_empty(locks);
}

void set_shared_options(SearchRequest& request, SearchOptions options) {
  options.distribution = request.options.distribution;
  options.constraints = std::move(request.options.constraints);
  request.options = std::move(options);
}

SearchOptions options_with(const State& state, const Locks& constraints) {
  SearchOptions options = state.request.options;
  options.distribution = false;
  options.constraints = constraints;
  return options;
}

Locks applicable_locks(Locks locks, const SearchRequest& request) {
  for (auto& entry : locks) {
    const bool known = std::ranges::any_of(request.arch.levels,
                                           [&](const Level& level) { return same_name(level.name, entry.first); });
    entry.second = known ? for_workload(entry.second, request.workload) : LevelConstraints{};
  }
  drop_empty(locks);
  return locks;
}

Locks carried_locks(const Solution& from, const Solution& to) {
  Locks locks = applicable_locks(applicable_locks(from.request.options.constraints, from.request), to.request);
  for (auto& [level, constraints] : locks) {
    for (const LoopKind kind : {LoopKind::temporal, LoopKind::row, LoopKind::col}) {
      for (auto& [dim, fixed] : std::exchange(bounds_on(constraints, kind), {})) {
        const Count before = bound_in(from, level, kind, dim);
        const Count now = bound_in(to, level, kind, dim);
        // One that no loop of the mapping stands for has nothing to follow.
        const bool follows = before > 1 && before == size_in(from, fixed, dim) && now != size_in(to, fixed, dim);
        if (follows && now == 1) continue;
        bounds_on(constraints, kind).emplace_back(dim, follows ? FixedBound{now} : fixed);
      }
    }
  }
  drop_empty(locks);
  return locks;
}

}  // namespace loopnest::inline app
