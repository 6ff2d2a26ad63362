// Things of which none beats another in both energy and cycles. Sums of several steps keep such a front, since the
// best sum need not be made of each step's own best.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "search/goal.hpp"

namespace loopnest::inline study {

// Of two bounds on the same, each figure apart.
inline Cost higher_of(const Cost& one, const Cost& other) {
  return {std::max(one.energy, other.energy), std::max(one.cycles, other.cycles)};
}

template <typename Item>
class Front {
 public:
  struct Point {
    Cost cost;
    Item item;
  };

  // Among equals the first stays.
  [[nodiscard]] bool improved_by(const Cost& cost) const {
    return std::ranges::none_of(points_, [&](const Point& point) { return as_good(point.cost, cost); });
  }

  void add(const Cost& cost, Item item) {
    if (!improved_by(cost)) return;
    std::erase_if(points_, [&](const Point& point) { return as_good(cost, point.cost); });
    points_.push_back({cost, std::move(item)});
  }

  void add(const Front& other) {
    for (const auto& [cost, item] : other.points_) add(cost, item);
  }

  [[nodiscard]] const std::vector<Point>& points() const { return points_; }

  [[nodiscard]] double least(Objective objective) const {
    double least = HUGE_VAL;
    for (const Point& point : points_) least = std::min(least, objective_value(point.cost, objective));
    return least;
  }

  // As a search chooses: of those within the slack of the least, the one that best settles ties. None if it is empty.
  [[nodiscard]] const Point* choice(const SearchOptions& options) const {
    const double most = least(options.objective) * (1 + slack_of(options)) * (1 + tie_tolerance);
    const Objective other = options.objective == Objective::energy ? Objective::cycles : Objective::energy;
    const Point* chosen = nullptr;
    for (const Point& point : points_) {
      if (objective_value(point.cost, options.objective) > most) continue;
      if (!chosen || objective_value(point.cost, other) < objective_value(chosen->cost, other)) chosen = &point;
    }
    return chosen;
  }

 private:
  static bool as_good(const Cost& one, const Cost& other) {
    return one.energy <= other.energy * (1 + tie_tolerance) && one.cycles <= other.cycles;
  }

  std::vector<Point> points_;
};

// The front of each point of one with each of the other. `join` makes the item of a pair.
template <typename Item, typename Other>
Front<Item> sums(const Front<Item>& one, const Front<Other>& other, const auto& join) {
  Front<Item> front;
  for (const auto& [cost, item] : one.points()) {
    for (const auto& [more, next] : other.points()) {
      if (front.improved_by(cost + more)) front.add(cost + more, join(item, next));
    }
  }
  return front;
}

}  // namespace loopnest::inline study
