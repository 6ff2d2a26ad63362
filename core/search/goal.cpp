#include "search/goal.hpp"

#include <algorithm>

namespace loopnest {

Cost cost_of(const Evaluation& evaluation) { return {evaluation.total_pj, real(evaluation.cycles)}; }

double objective_value(const Evaluation& evaluation, Objective objective) {
  return objective_value(cost_of(evaluation), objective);
}

SearchGoal::SearchGoal(std::optional<Objective> objective, Evaluation first)
    : objective_(objective), held_(rank(cost_of(first))), least_(held_.first) {
  kept_.push_back(std::move(first));
}

bool SearchGoal::extends_front(const Cost& cost) const {
  // Of the points with no more energy, the last has the fewest cycles.
  const auto dearer = std::ranges::upper_bound(kept_, cost.energy * (1 + tie_tolerance), {}, &Evaluation::total_pj);
  return dearer == kept_.begin() || cost.cycles < real(std::prev(dearer)->cycles);
}

void SearchGoal::offer(Evaluation evaluation) {
  const Cost cost = cost_of(evaluation);
  if (!evaluation.fits || !improved_by(cost)) return;
  held_ = rank(cost);
  least_ = std::min(least_, held_.first);
  std::erase_if(kept_, [&](const Evaluation& old) {
    return objective_ || (cost.energy <= old.total_pj * (1 + tie_tolerance) && evaluation.cycles <= old.cycles);
  });
  kept_.insert(std::ranges::upper_bound(kept_, cost.energy, {}, &Evaluation::total_pj), std::move(evaluation));
}

}  // namespace loopnest
