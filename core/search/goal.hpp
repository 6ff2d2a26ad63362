// The best mappings found so far, and whether a branch could still improve on them.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "search/request.hpp"

namespace loopnest {

// Of a mapping, or a lower bound on each over a branch.
struct Cost {
  double energy = 0;
  double cycles = 0;
};

inline double objective_value(const Cost& cost, Objective objective) {
  if (objective == Objective::energy) return cost.energy;
  return objective == Objective::cycles ? cost.cycles : cost.energy * cost.cycles;
}

class SearchGoal {
 public:
  // With no objective, the goal is the whole energy–cycles front.
  SearchGoal(std::optional<Objective> objective, Evaluation first);

  // The objective, and then what settles its ties. The search tries the lowest first.
  [[nodiscard]] std::pair<double, double> rank(const Cost& cost) const {
    if (objective_ == Objective::cycles) return {cost.cycles, cost.energy};
    if (objective_ == Objective::edp) return {cost.energy * cost.cycles, cost.energy};
    return {cost.energy, cost.cycles};
  }

  // Whether a mapping of this cost would be kept, even if it were `slack` times worse. Among equals the first found
  // stays, and the search's order is the same everywhere.
  [[nodiscard]] bool improved_by(const Cost& cost, double slack = 1) const {
    if (!objective_) return extends_front({cost.energy * slack, cost.cycles * slack});
    const auto [value, tiebreak] = rank(cost);
    if (value * slack > least_ * (1 + tie_tolerance)) return false;
    return value * slack * (1 + tie_tolerance) < held_.first || tiebreak < held_.second * (1 - 1e-13);
  }

  void offer(Evaluation evaluation);

  // The best, or the front by rising energy.
  [[nodiscard]] const std::vector<Evaluation>& kept() const { return kept_; }

 private:
  [[nodiscard]] bool extends_front(const Cost& cost) const;

  std::optional<Objective> objective_;
  std::vector<Evaluation> kept_;
  std::pair<double, double> held_;  // the rank of the best
  double least_;                    // the lowest objective seen, from which ties are measured
};

Cost cost_of(const Evaluation& evaluation);

}  // namespace loopnest
