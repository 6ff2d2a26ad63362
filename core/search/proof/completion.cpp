#include "search/proof/completion.hpp"

#include <algorithm>
#include <tuple>

namespace loopnest::inline search {
namespace {

// The loops that more tensors stay put over go further in, and among equals those that a window slides over.
std::vector<Loop> loops_in_order(const Extents& bounds, std::size_t dims, const Staying& staying) {
  std::vector<Loop> loops = plain_loops(bounds, dims);
  std::ranges::sort(loops, {}, [&](const Loop& loop) {
    const auto has_it = [&](DimSet some) { return has(some, loop.dim); };
    return std::tuple(std::ranges::count_if(staying.over, has_it), std::ranges::any_of(staying.slides, has_it),
                      loop.dim);
  });
  return loops;
}

}  // namespace

Completion::Completion(const Hierarchy& hierarchy, const Prefix& prefix, bool every_order)
    : hierarchy_(hierarchy), space_(hierarchy.space), mapping_(space_.fixed) {
  for (LevelId level = 0; level < space_.levels; ++level) {
    bounds_[level] = prefix.bounds(level);
    mapping_[level].loops =
        space_.pins[level].in_order(loops_in_order(bounds_[level], space_.dims, prefix.staying(level)));
  }
  done_ = !lay_out(prefix) || padded_macs(flatten(mapping_)) > max_macs || !keeps_pins();
  // Only a link with two more keepers inside it can gain by a further load.
  if (every_order) classes_.resize(space_.levels - 3);
}

// A level that may have no loop of a dimension leaves it as it comes, whatever is pinned further out.
bool Completion::keeps_pins() const {
  for (LevelId level = 0; level < space_.levels; ++level) {
    for (const Dim dim : members(space_.pins[level].pinned)) {
      if (bounds_[level][dim] != space_.pins[level].factors[dim]) return false;
    }
  }
  return true;
}

// The search takes an array's factors after those inside it. The padded space takes them first, and is a little
// smaller.
bool Completion::lay_out(const Prefix& prefix) {
  Extents trips = space_.rest;
  for (LevelId level = 0; level < space_.levels; ++level) {
    if (!hierarchy_.arrays[level]) continue;
    const Extents& factors = prefix.spatial()[level];
    if (!hierarchy_.arrays[level]->lay_out(factors, trips, mapping_[level])) return false;
    for (const Dim dim : hierarchy_.order) trips[dim] = ceil_div(trips[dim], factors[dim]);
  }
  for (LevelId level = space_.levels; level-- > 1;) {
    for (const auto& [dim, bound] : mapping_[level].loops) {
      const Count left = trips_left(trips[dim], bound);
      if (has(space_.pins[level].pinned, dim) ? bound > trips[dim] : trips_left(trips[dim], left) != bound)
        return false;
      trips[dim] = left;
    }
  }
  return true;
}

std::optional<Mapping> Completion::next() {
  if (done_) return std::nullopt;
  OrderClasses& orders = hierarchy_.problem.orders;
  done_ = true;
  for (LevelId level = 0; level < classes_.size(); ++level) {
    const std::vector<OrderClass>& classes = orders.of(level, loops_of(bounds_[level], space_.dims));
    mapping_[level].loops = orders.ordered_loops(level, bounds_[level], classes[classes_[level]].effect);
    if (!done_) continue;
    classes_[level] = (classes_[level] + 1) % classes.size();
    done_ = classes_[level] == 0;
  }
  return mapping_;
}

}  // namespace loopnest::inline search
