#include "search/bounds/floors.hpp"

#include <algorithm>

namespace loopnest::inline search {
namespace {

constexpr Count most_tiles = 400'000;
constexpr std::size_t most_on_front = 2'000;
constexpr std::size_t dot_lanes = 4;

using Words = PerTensor<double>;

bool no_more(const Words& a, const Words& b) { return std::ranges::equal(a, b, std::less_equal{}); }

class TileLister {
 public:
  TileLister(Problem& problem, LevelId level) : problem_(problem), space_(problem.space), level_(level) {}

  // Empty if there are too many.
  std::vector<Words> list() {
    visit(0);
    problem_.work += visited_ * 4;
    return too_many() ? std::vector<Words>{} : front_;
  }

 private:
  [[nodiscard]] bool too_many() const { return visited_ > most_tiles || front_.size() > most_on_front; }

  void visit(Dim dim) {
    if (dim == space_.dims) {
      add();
      return;
    }
    space_.for_each_factor(dim, space_.sizes[dim], [&](Count extent, Count trips) {
      extents_[dim] = extent;
      trips_[dim] = trips;
      double words = 0;
      for (TensorId id = 0; id < space_.tensors; ++id) {
        words += has(space_.kept[level_], id) ? problem_.tiles.least_words(id, extents_) : 0;
      }
      ++visited_;
      if (too_many() || words > problem_.tiles.capacity(level_)) return false;
      visit(dim + 1);
      return true;
    });
    extents_[dim] = 1;
  }

  void add() {
    Words placed{};
    for (TensorId id = 0; id < space_.tensors; ++id) {
      if (!has(space_.kept[level_], id)) continue;
      const DimSet plain = space_.plain(id);
      placed[id] = problem_.tiles.least_words(id, extents_) / product_over(plain, extents_) *
                   product_over(plain, space_.sizes) * product_over(space_.all_dims() & ~plain, trips_);
    }
    visited_ += static_cast<Count>(front_.size() / 32);
    if (std::ranges::any_of(front_, [&](const Words& other) { return no_more(other, placed); })) return;
    std::erase_if(front_, [&](const Words& other) { return no_more(placed, other); });
    front_.push_back(placed);
  }

  Problem& problem_;
  const Space& space_;
  LevelId level_;
  Extents extents_ = unit_extents;
  Extents trips_ = unit_extents;
  Count visited_ = 0;
  std::vector<Words> front_;
};

// Four running minima, so that the compiler may use vectors without reordering anything. The lists are padded to suit.
double least_dot(const PerTensor<std::vector<double>>& traffic, const Words& weights) {
  auto least = filled<std::array<double, dot_lanes>>(HUGE_VAL);
  for (std::size_t tile = 0; tile < traffic[0].size(); tile += dot_lanes) {
    for (std::size_t lane = 0; lane < dot_lanes; ++lane) {
      double total = 0;
      for (TensorId id = 0; id < max_tensors; ++id) total += weights[id] * traffic[id][tile + lane];
      least[lane] = std::min(least[lane], total);
    }
  }
  return std::ranges::min(least);
}

}  // namespace

Floors::Floors(Problem& problem, LevelId first) : problem_(problem) {
  const Space& space = problem.space;
  for (TensorId id = 0; id < space.tensors; ++id) sizes_[id] = problem.tiles.least_words(id, space.sizes);
  for (LevelId level = first; level < space.levels; ++level) traffic_[level] = list_traffic(level);
}

Floors::Traffic Floors::list_traffic(LevelId level) const {
  const Space& space = problem_.space;
  // Where all of the level's tensors can stay put together, its tile hardly limits anything.
  if (std::ranges::any_of(space.families, [&](TensorSet family) { return is_subset(space.kept[level], family); })) {
    return {};
  }
  std::vector<Words> tiles = TileLister(problem_, level).list();
  while (tiles.size() % dot_lanes != 0) tiles.push_back(tiles.front());
  Traffic traffic;
  for (const Words& tile : tiles) {
    for (TensorId id = 0; id < max_tensors; ++id) traffic[id].push_back(tile[id]);
  }
  return traffic;
}

double Floors::least(const Tariff& tariff, LevelId level, std::size_t channel, const WordSharing& sharing) const {
  const Space& space = problem_.space;
  Words per_word{};
  Words once{};  // every word of a tensor comes in at least once
  double fresh = 0;
  for (const Link& link : tariff.into[level]) {
    const TensorId id = link.tensor;
    double least = 1;
    double most = 1;
    for (LevelId array = link.parent; array < level; ++array) {
      least *= sharing.least[array][id];
      most *= sharing.most[array][id];
    }
    const Price& price = link.prices[channel];
    per_word[id] = price.at_least({.placed = 1, .crossing = 1 / most});
    once[id] = sizes_[id] * price.at_least({.placed = price.hop < 0 ? most : least, .crossing = 1});
    fresh += price.fresh * sizes_[id];
  }
  if (level == space.levels) return real(space.request.workload.macs()) * sum_over(per_word);
  if (traffic_[level][0].empty()) return sum_over(once) - fresh;
  double cheapest = HUGE_VAL;
  for (const TensorSet family : space.families) {
    Words weights = per_word;
    double staying = 0;
    for (TensorId id = 0; id < space.tensors; ++id) {
      if (!has(family, id)) continue;
      weights[id] = 0;
      staying += once[id];
    }
    cheapest = std::min(cheapest, staying + least_dot(traffic_[level], weights));
  }
  problem_.work += static_cast<Count>(traffic_[level][0].size() / 4);
  return std::max(cheapest, sum_over(once)) - fresh;
}

}  // namespace loopnest::inline search
