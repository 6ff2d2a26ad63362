#include "search/exhaustive.hpp"

#include <algorithm>

#include "search/goal.hpp"
#include "search/space.hpp"

namespace loopnest::inline search {
namespace {

class Enumerator {
 public:
  Enumerator(const SearchRequest& request, const std::function<void(const Evaluation&)>& visit, Orders orders)
      : space_(request), visit_(visit), orders_(orders), mapping_(space_.fixed), trips_(space_.rest) {
    // Padding defines its space loop by loop: the arrays first, then the levels from the inside.
    for (const FreeArray& array : space_.free_arrays) {
      const Level& level = request.arch.levels[array.level];
      for (const Dim dim : array.rows) slots_.push_back({&mapping_[array.level].rows, dim, level.rows, max_size});
      for (const Dim dim : array.cols) slots_.push_back({&mapping_[array.level].cols, dim, level.cols, max_size});
    }
    for (LevelId level = space_.levels - 1; level > 0; --level) {
      const Count cap = space_.largest_bound(level);
      for (Dim dim = 0; dim < space_.dims; ++dim) slots_.push_back({&mapping_[level].loops, dim, max_macs, cap});
    }
  }

  void choose_bounds(std::size_t index) {
    if (index == slots_.size()) {
      mapping_[0].loops.clear();
      for (Dim dim = 0; dim < space_.dims; ++dim) mapping_[0].loops.push_back({dim, trips_[dim]});
      if (space_.request.options.one_side && on_both_sides(mapping_)) return;
      if (evaluation().fits) choose_orders(0);
      return;
    }
    const auto [loops, dim, most_together, most] = slots_[index];
    const Count trips = trips_[dim];
    for (Count bound = 1; bound <= std::min({trips, most, most_together / bounds_product(*loops)}); ++bound) {
      const Count left = ceil_div(trips, bound);
      if (has(space_.padded, dim) ? ceil_div(trips, left) != bound : left * bound != trips) continue;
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
  };

  [[nodiscard]] Evaluation evaluation() const {
    return evaluate(space_.request.workload, space_.request.arch, mapping_);
  }

  void choose_orders(LevelId level) {
    if (level + 1 == space_.levels) {
      visit_(evaluation());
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
  Enumerator(request, visit, orders).choose_bounds(0);
}

Evaluation exhaustive_search(const SearchRequest& request) {
  const Evaluation smallest = evaluate(request.workload, request.arch, Space(request).smallest_mapping());
  SearchGoal goal(request.options, smallest);
  for_each_mapping(request, [&](const Evaluation& evaluation) { goal.offer(evaluation); });
  return goal.choice();
}

}  // namespace loopnest::inline search
