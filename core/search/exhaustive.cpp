#include "search/exhaustive.hpp"

#include <algorithm>

#include "search/constraints/first_mapping.hpp"
#include "search/goal.hpp"

namespace loopnest::inline search {
namespace {

class Enumerator {
 public:
  Enumerator(const SearchRequest& request, const std::function<void(const Evaluation&)>& visit, Orders orders)
      : space_(request), visit_(visit), orders_(orders), mapping_(space_.fixed), trips_(space_.rest) {
    // Padding defines its space loop by loop: the arrays first, then the levels from the inside.
    for (const FreeArray& array : space_.free_arrays) {
      const Level& level = request.arch.levels[array.level];
      const LevelPins& pins = space_.pins[array.level];
      LevelMapping& entry = mapping_[array.level];
      for (const Dim dim : array.rows) slots_.push_back({&entry.rows, dim, level.rows, max_size, pins.rows[dim]});
      for (const Dim dim : array.cols) slots_.push_back({&entry.cols, dim, level.cols, max_size, pins.cols[dim]});
    }
    for (LevelId level = space_.levels - 1; level > 0; --level) {
      const Count cap = space_.largest_bound(level);
      for (Dim dim = 0; dim < space_.dims; ++dim) {
        slots_.push_back({&mapping_[level].loops, dim, max_macs, cap, space_.pins[level].factors[dim]});
      }
    }
  }

  void choose_keeps(LevelId level) {
    if (level == space_.levels || !space_.request.options.bypass) {
      choose_bounds(0);
      return;
    }
    for (TensorSet chosen = 0; chosen <= space_.kept[level]; ++chosen) {
      if (!is_subset(chosen, space_.tiled(level))) continue;
      if (!is_subset(space_.tiled(level) & space_.pins[level].kept, chosen)) continue;
      mapping_[level].keeps.emplace();
      for (const TensorId id : members(chosen)) mapping_[level].keeps->push_back(id);
      choose_keeps(level + 1);
    }
  }

  void choose_bounds(std::size_t index) {
    if (index == slots_.size()) {
      mapping_[0].loops.clear();
      for (Dim dim = 0; dim < space_.dims; ++dim) mapping_[0].loops.push_back({dim, trips_[dim]});
      if (space_.request.options.one_side && on_both_sides(mapping_)) return;
      if (allowed(space_.pins.in_order(mapping_))) choose_orders(0);
      return;
    }
    const auto [loops, dim, most_together, most, pin] = slots_[index];
    const Count trips = trips_[dim];
    for (Count bound = 1; bound <= std::min({trips, most, most_together / bounds_product(*loops)}); ++bound) {
      const Count left = ceil_div(trips, bound);
      if (pin != 0 && bound != pin) continue;
      if (has(space_.padded, dim) ? pin == 0 && ceil_div(trips, left) != bound : left * bound != trips) continue;
      loops->push_back({dim, bound});
      trips_[dim] = left;
      choose_bounds(index + 1);
      loops->pop_back();
    }
    trips_[dim] = trips;
  }

 private:
  struct Slot {
    std::vector<Loop>* loops;
    Dim dim;
    Count most_together;
    Count most;
    Count pin;
  };

  [[nodiscard]] std::optional<Evaluation> allowed(const Mapping& mapping) const {
    if (space_.pins.contradictory || !broken_constraints(space_.request, mapping).empty()) return std::nullopt;
    Evaluation evaluation = evaluate_valid(space_.request.workload, space_.request.arch, mapping);
    return evaluation.fits ? std::optional(std::move(evaluation)) : std::nullopt;
  }

  void choose_orders(LevelId level) {
    if (level + 1 == space_.levels) {
      Mapping mapping = mapping_;
      mapping.back().loops = space_.pins[level].in_order(mapping.back().loops);
      if (const std::optional<Evaluation> evaluation = allowed(mapping)) visit_(*evaluation);
      return;
    }
    std::vector<Loop>& loops = mapping_[level].loops;
    const std::vector<Loop> all = loops;
    if (orders_ == Orders::of_real_loops) std::erase_if(loops, [](const Loop& loop) { return loop.bound == 1; });
    for (bool more = true; more; more = std::ranges::next_permutation(loops, {}, &Loop::dim).found)
      choose_orders(level + 1);
    loops = all;
  }

  Space space_;
  const std::function<void(const Evaluation&)>& visit_;
  Orders orders_;
  Mapping mapping_;
  Extents trips_;
  std::vector<Slot> slots_;
};

}  // namespace

void for_each_mapping(const SearchRequest& request, const std::function<void(const Evaluation&)>& visit,
                      Orders orders) {
  Enumerator(request, visit, orders).choose_keeps(1);
}

Evaluation exhaustive_search(const SearchRequest& request) {
  SearchGoal goal(request.options, required_first_mapping(Space(request)));
  for_each_mapping(request, [&](const Evaluation& evaluation) { goal.offer(evaluation); });
  return goal.choice();
}

}  // namespace loopnest::inline search
