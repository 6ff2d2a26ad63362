// The best mappings found so far, and whether a branch could still improve on them.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "search/request.hpp"

namespace loopnest::inline search {

// Of a mapping, or a lower bound on each over a branch.
struct Cost {
  double energy = 0;
  double cycles = 0;
  Cost operator+(const Cost& other) const { return {energy + other.energy, cycles + other.cycles}; }
  friend Cost operator*(double runs, const Cost& cost) { return {runs * cost.energy, runs * cost.cycles}; }
  bool operator==(const Cost&) const = default;
};

inline double objective_value(const Cost& cost, Objective objective) {
  if (objective == Objective::energy) return cost.energy;
  return objective == Objective::cycles ? cost.cycles : cost.energy * cost.cycles;
}

// Keeps the mappings that are within the slack of the least objective, and that no other beats in both the objective
// and what settles its ties. The least may still fall, so any of them may turn out to be the choice.
class SearchGoal {
 public:
  using Rank = std::pair<double, double>;

  SearchGoal(const SearchOptions& options, Evaluation first)
      : SearchGoal(options.objective, slack_of(options), std::move(first)) {}
  // The whole energy–cycles front.
  static SearchGoal front(Evaluation first);

  // The objective, and then what settles its ties. The search tries the lowest first.
  [[nodiscard]] Rank rank(const Cost& cost) const {
    if (objective_ == Objective::cycles) return {cost.cycles, cost.energy};
    if (objective_ == Objective::edp) return {cost.energy * cost.cycles, cost.energy};
    return {cost.energy, cost.cycles};
  }

  // Whether a mapping of this cost would be kept, even if its objective were `margin` times worse. Among equals the
  // first found stays, and the search's order is the same everywhere.
  [[nodiscard]] bool improved_by(const Cost& cost, double margin = 1) const {
    const auto [value, tiebreak] = rank(cost);
    if (!(value * margin <= most_)) return false;
    if (tiebreak > sure_ && value * (1 + tie_tolerance) >= least_) return false;
    // Of those with no more objective, the last settles ties best.
    const auto dearer = std::ranges::upper_bound(ranks_, value * margin * (1 + tie_tolerance), {}, &Rank::first);
    return dearer == ranks_.begin() || tiebreak < std::prev(dearer)->second * (1 - 1e-13);
  }

  // About the most energy that could be kept with so many cycles, and the most cycles with so much energy.
  [[nodiscard]] Cost limits(const Cost& cost) const;

  void offer(Evaluation evaluation);
  void learn_from(const SearchGoal& other);

  // Keeps nothing that could not be the choice if the least were this.
  void set_ceiling(double least);
  // Keeps so much more than the slack does, up to the ceiling.
  void set_margin(double margin) { margin_ = margin; }
  // The highest objective that it keeps.
  [[nodiscard]] double most() const { return most_; }

  // No mapping that is still to be offered has a lower objective. Those kept within the slack of that are sure to stay
  // so, and any that settles ties worse than one of them can only matter by lowering the least.
  void set_floor(double floor);
  // While mappings are still to come from another space, of which the floors of this one say nothing.
  void ignore_floors(bool ignored) { floors_ignored_ = ignored; }

  // By rising objective.
  [[nodiscard]] const std::vector<Evaluation>& kept() const { return kept_; }
  [[nodiscard]] const Evaluation& choice() const { return kept_.back(); }
  [[nodiscard]] double least() const { return least_; }

 private:
  SearchGoal(Objective objective, double slack, Evaluation first);
  void keep(Evaluation evaluation);

  Objective objective_;
  double slack_;
  std::vector<Evaluation> kept_;
  std::vector<Rank> ranks_;  // of those
  double least_;             // the lowest objective seen, from which ties and the slack are measured
  double most_ = 0;          // that may be kept
  double ceiling_ = HUGE_VAL;
  double margin_ = 0;
  double floor_ = 0;
  bool floors_ignored_ = false;
  double sure_ = HUGE_VAL;  // the best tiebreak of those that are sure to stay
};

Cost cost_of(const Evaluation& evaluation);

// Of the MACs alone, on all PEs.
Cost least_cost(const Workload& workload, const Arch& arch);

}  // namespace loopnest::inline search
