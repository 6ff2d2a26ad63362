#include "search/orders.hpp"

#include <algorithm>
#include <map>

namespace loopnest::inline search {
namespace {

using Stays = PerTensor<DimSet>;

double factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

// Builds orders from the innermost loop outwards, merging those that have placed the same loops to the same effect.
// Once every tensor has met a loop that moves it, the order of the remaining loops changes nothing.
std::map<Stays, double> count_orders(const Space& space, DimSet loops) {
  Stays start{};
  std::vector<TensorId> moved;
  for (TensorId id = 0; id < space.tensors; ++id) {
    if ((space.relevant[id] & loops) == 0) {
      start[id] = loops;
    } else {
      moved.push_back(id);
    }
  }
  std::map<Stays, double> classes;
  std::map<std::pair<DimSet, Stays>, double> partial{{{0, start}, 1}};
  while (!partial.empty()) {
    const auto [key, ways] = *partial.begin();  // the smallest set comes before every set that it leads to
    const auto [placed, stays] = key;
    partial.erase(partial.begin());
    if (std::ranges::none_of(moved, [&](TensorId id) { return stays[id] == placed; })) {
      classes[stays] += ways * factorial(std::popcount(loops & ~placed));
      continue;
    }
    for (Dim dim = 0; dim < space.dims; ++dim) {
      if (!has(loops & ~placed, dim)) continue;
      Stays next = stays;
      for (const TensorId id : moved) {
        if (stays[id] == placed && !has(space.relevant[id], dim)) next[id] |= bit(dim);
      }
      partial[{placed | bit(dim), next}] += ways;
    }
  }
  return classes;
}

}  // namespace

OrderClasses::OrderClasses(const Space& space) : space_(space), of_a_level_(factorial(static_cast<int>(space.dims))) {}

void OrderClasses::classify(DimSet loops) {
  by_loops_.resize(bit(space_.dims));
  const std::map<Stays, double> classes = count_orders(space_, loops);
  const double placings_of_the_rest = of_a_level() / factorial(std::popcount(loops));
  for (const auto& [stays, ways] : classes) {
    const auto id = static_cast<std::size_t>(std::ranges::find(stays_by_id_, stays) - stays_by_id_.begin());
    if (id == ids()) stays_by_id_.push_back(stays);
    by_loops_[loops].push_back({stays, ways * placings_of_the_rest, id});
  }
}

std::vector<Loop> OrderClasses::ordered_loops(const Extents& bounds, const Stays& stays) const {
  std::vector<Loop> loops;
  DimSet placed = 0;
  // From the inside: a loop may come next if it moves exactly those waiting tensors that the class stops here.
  const auto may_follow = [&](Dim dim) {
    for (TensorId id = 0; id < space_.tensors; ++id) {
      if (!is_subset(placed, stays[id])) continue;
      if (placed == stays[id] ? !has(space_.relevant[id], dim) : !has(stays[id], dim)) return false;
    }
    return true;
  };
  for (Dim dim = space_.dims; dim-- > 0;) {
    if (bounds[dim] == 1 || has(placed, dim) || !may_follow(dim)) continue;
    loops.push_back({dim, bounds[dim]});
    placed |= bit(dim);
    dim = space_.dims;
  }
  std::ranges::reverse(loops);
  return loops;
}

}  // namespace loopnest::inline search
