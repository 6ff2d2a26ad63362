#include "search/orders.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/lists.hpp"

namespace loopnest::inline search {
namespace {

double factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

// Going outwards, those of the loops not yet placed that may come next.
DimSet next_loops(const LevelPins& pins, DimSet unplaced) {
  for (const Dim dim : std::views::reverse(pins.innermost)) {
    if (has(unplaced, dim)) return bit(dim);
  }
  return unplaced;
}

// What a loop does for a tensor that it is the first to move.
DimSet slide_over(const Space& space, LevelId level, TensorId id, Dim dim) {
  return has(space.slid_inside(level), id) ? space.sliding[id] & bit(dim) : 0;
}

// Builds orders from the innermost loop outwards, merging those that have placed the same loops to the same effect.
// Once every tensor has met a loop that moves it, the order of the remaining loops changes nothing.
std::map<OrderEffect, double> count_orders(const Space& space, LevelId level, DimSet loops) {
  OrderEffect start;
  std::vector<TensorId> moved;
  for (TensorId id = 0; id < space.tensors; ++id) {
    if ((space.relevant[id] & loops) == 0) {
      start.stays[id] = loops;
    } else {
      moved.push_back(id);
    }
  }
  std::map<OrderEffect, double> classes;
  std::map<std::pair<DimSet, OrderEffect>, double> partial{{{0, start}, 1}};
  while (!partial.empty()) {
    const auto [key, ways] = *partial.begin();  // the smallest set comes before every set that it leads to
    const auto [placed, effect] = key;
    partial.erase(partial.begin());
    if (std::ranges::none_of(moved, [&](TensorId id) { return effect.stays[id] == placed; })) {
      classes[effect] += ways * factorial(std::popcount(loops & ~placed & ~space.pins[level].ordered));
      continue;
    }
    for (const Dim dim : members(next_loops(space.pins[level], loops & ~placed))) {
      OrderEffect next = effect;
      for (const TensorId id : moved) {
        if (effect.stays[id] != placed) continue;
        next.stays[id] |= space.irrelevant(id) & bit(dim);
        next.slides[id] = slide_over(space, level, id, dim);
      }
      partial[{placed | bit(dim), next}] += ways;
    }
  }
  return classes;
}

}  // namespace

OrderClasses::OrderClasses(const Space& space) : space_(space), of_a_level_(factorial(static_cast<int>(space.dims))) {
  for (LevelId level = 0; level < space.levels; ++level) {
    LevelId& first = alike_[level];
    while (space.pins[first].innermost != space.pins[level].innermost ||
           space.slid_inside(first) != space.slid_inside(level)) {
      ++first;
    }
  }
}

void OrderClasses::classify(LevelId level, DimSet loops) {
  by_loops_[level].resize(bit(space_.dims));
  const double placings_of_the_rest = of_a_level() / factorial(std::popcount(loops));
  for (const auto& [effect, ways] : count_orders(space_, level, loops)) {
    const std::size_t id = index_of(effects_, effect);
    if (id == ids()) effects_.push_back(effect);
    by_loops_[level][loops].push_back({effect, ways * placings_of_the_rest, id});
  }
}

std::vector<Loop> OrderClasses::ordered_loops(LevelId level, const Extents& bounds, const OrderEffect& effect) const {
  std::vector<Loop> loops;
  const DimSet all = loops_of(bounds, space_.dims);
  DimSet placed = 0;
  // From the inside: a loop may come next if it moves exactly those waiting tensors that the class stops here.
  const auto may_follow = [&](Dim dim) {
    for (TensorId id = 0; id < space_.tensors; ++id) {
      if (!is_subset(placed, effect.stays[id])) continue;
      const bool stops = has(space_.relevant[id], dim) && slide_over(space_, level, id, dim) == effect.slides[id];
      if (placed == effect.stays[id] ? !stops : !has(effect.stays[id], dim)) return false;
    }
    return true;
  };
  for (Dim dim = space_.dims; dim-- > 0;) {
    if (!has(next_loops(space_.pins[level], all & ~placed), dim) || !may_follow(dim)) continue;
    loops.push_back({dim, bounds[dim]});
    placed |= bit(dim);
    dim = space_.dims;
  }
  std::ranges::reverse(loops);
  return loops;
}

}  // namespace loopnest::inline search
