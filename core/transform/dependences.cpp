#include "transform/dependences.hpp"

#include <isl/aff.h>
#include <isl/map.h>

#include "base/lists.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

// Compares the times at which a schedule runs two instances, loop by loop from the outside.
class Clock {
 public:
  explicit Clock(const Schedule& schedule)
      : schedule_(schedule), paths_(loop_paths(schedule)), in_text_(schedule.root.statements()) {}

  // Calls visit(loop, depth, the pairs that tie in all loops outside it), and returns those that tie in all.
  template <typename Visit>
  isl::map descend(isl::map pairs, std::size_t a, std::size_t b, Visit visit) const {
    for (std::size_t depth = 0; depth < shared_depth(paths_, a, b) && !pairs.is_empty(); ++depth) {
      const isl::map tied = pairs.intersect(compare(isl_pw_aff_eq_map, a, b, depth));
      visit(*paths_[a][depth], depth, pairs);
      pairs = tied;
    }
    return pairs;
  }

  [[nodiscard]] isl::map later(const isl::map& pairs, std::size_t a, std::size_t b, std::size_t depth) const {
    return unless_empty(pairs.intersect(compare(isl_pw_aff_gt_map, a, b, depth)));
  }

  [[nodiscard]] bool differ(const isl::map& pairs, std::size_t a, std::size_t b, std::size_t depth) const {
    return !pairs.intersect(compare(isl_pw_aff_lt_map, a, b, depth)).is_empty() ||
           !later(pairs, a, b, depth).is_empty();
  }

  // The pairs whose instance of a runs after their instance of b.
  [[nodiscard]] isl::map backwards(const isl::map& pairs, std::size_t a, std::size_t b) const {
    isl::map found = isl::map::empty(pairs.space());
    const isl::map tied = descend(pairs, a, b, [&](const TreeNode& /*loop*/, std::size_t depth, const isl::map& open) {
      found = found.unite(later(open, a, b, depth));
    });
    return index_of(in_text_, a) > index_of(in_text_, b) ? found.unite(unless_empty(tied)) : found;
  }

 private:
  static isl::map unless_empty(const isl::map& map) { return map.is_empty() ? isl::map::empty(map.space()) : map; }

  isl::map compare(isl_map* (*relation)(isl_pw_aff*, isl_pw_aff*), std::size_t a, std::size_t b,
                   std::size_t depth) const {
    return isl::manage(relation(isl_pw_aff_from_aff(schedule_.times[a][depth].copy()),
                                isl_pw_aff_from_aff(schedule_.times[b][depth].copy())));
  }

  const Schedule& schedule_;
  LoopPaths paths_;
  std::vector<std::size_t> in_text_;  // the statements, as they stand in the code
};

Dependence facts_of(const ElementAccess& first, const ElementAccess& second) {
  const DependenceKind after_write = second.write ? DependenceKind::output : DependenceKind::flow;
  return {.kind = first.write ? after_write : DependenceKind::anti,
          .from = first.statement,
          .to = second.statement,
          .array = first.array,
          .reduction = commute(first, second)};
}

std::vector<Conflict> find_conflicts(const Program& program) {
  const Clock source(program.source_order);
  std::vector<Conflict> all;
  for (const ElementAccess& first : program.accesses) {
    for (const ElementAccess& second : program.accesses) {
      if (!(first.write || second.write) || !may_meet(first, second)) continue;
      const isl::map sharing = second.elements.apply_range(first.elements.reverse());
      const isl::map pairs = source.backwards(sharing, second.statement, first.statement).reverse().coalesce();
      if (!pairs.is_empty()) all.push_back({&first, facts_of(first, second), pairs});
    }
  }
  std::ranges::stable_sort(all, {}, [](const Conflict& one) { return std::pair(one.facts.reduction, one.facts.kind); });
  // An update's three kinds are the same pairs, and one check serves for all.
  std::vector<Conflict> needed;
  for (const Conflict& conflict : all) {
    const auto covers = [&](const Conflict& other) {
      return other.facts.from == conflict.facts.from && other.facts.to == conflict.facts.to &&
             conflict.pairs.is_subset(other.pairs);
    };
    if (std::ranges::none_of(needed, covers)) needed.push_back(conflict);
  }
  return needed;
}

Violation witness(const Program& program, const Conflict& conflict, const isl::map& swapped) {
  const ElementAccess& first = *conflict.first;
  const Dependence& facts = conflict.facts;
  const std::vector<Count> point = smallest_point(swapped.range_product(first.elements).wrap());
  auto next = point.begin();
  const auto take = [&](std::size_t count) {
    next += static_cast<std::ptrdiff_t>(count);
    return std::vector<Count>(next - static_cast<std::ptrdiff_t>(count), next);
  };
  Violation violation{.kind = facts.kind, .array = facts.array, .reduction = facts.reduction};
  violation.parameters = mapped(program.parameters, [&](const std::string& name) { return std::pair(name, *next++); });
  violation.first = {facts.from, take(program.statements[facts.from].iterators.size())};
  violation.second = {facts.to, take(program.statements[facts.to].iterators.size())};
  violation.index.assign(next + static_cast<std::ptrdiff_t>(first.private_depth), point.end());
  return violation;
}

}  // namespace

Dependences::Dependences(const Program& program)
    : program_(program), conflicts_(find_conflicts(program)), direct_(direct_dependences(program)) {}

std::optional<Violation> Dependences::violation(const Schedule& schedule) const {
  const Clock clock(schedule);
  const Conflict* culprit = nullptr;
  isl::map far_apart;
  for (const Conflict& conflict : conflicts_) {
    if (culprit != nullptr && conflict.facts.reduction != culprit->facts.reduction) break;
    const isl::map swapped = clock.backwards(conflict.pairs, conflict.facts.from, conflict.facts.to);
    if (swapped.is_empty()) continue;
    // A pair that a direct dependence joins is easier to follow, and has an arrow in the iteration space.
    for (const auto& [facts, pairs] : direct_) {
      if (facts.signature() != conflict.facts.signature()) continue;
      const isl::map near = swapped.intersect(pairs);
      if (!near.is_empty()) return witness(program_, conflict, near);
    }
    if (culprit != nullptr) continue;
    culprit = &conflict;
    far_apart = swapped;
  }
  if (culprit == nullptr) return std::nullopt;
  return witness(program_, *culprit, far_apart);
}

std::vector<Dependence> Dependences::judged(const Schedule& schedule) const {
  const Clock clock(schedule);
  return mapped(direct_, [&](const DirectDependence& direct) {
    Dependence facts = direct.facts;
    facts.violated = !clock.backwards(direct.pairs, facts.from, facts.to).is_empty();
    return facts;
  });
}

// A loop carries a conflict if two of its iterations hold a pair that ties in all loops outside.
Carriers Dependences::carriers(const Schedule& schedule) const {
  const Clock clock(schedule);
  Carriers found;
  for (const Conflict& conflict : conflicts_) {
    const std::size_t a = conflict.facts.from;
    const std::size_t b = conflict.facts.to;
    const Parallelism kind = conflict.facts.reduction ? Parallelism::reduction : Parallelism::sequential;
    clock.descend(conflict.pairs, a, b, [&](const TreeNode& loop, std::size_t depth, const isl::map& open) {
      if (!found.contains(loop.id) && clock.differ(open, a, b, depth)) found.emplace(loop.id, kind);
    });
  }
  return found;
}

}  // namespace loopnest::inline transform::polyhedral
