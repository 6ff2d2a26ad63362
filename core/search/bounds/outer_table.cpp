#include "search/bounds/outer_table.hpp"

#include <algorithm>

namespace loopnest::inline search {
namespace {

constexpr std::size_t most_values = 4'000'000;  // 32 MB

// Prices filling one level, for each cell whose smallest tile fits.
class LevelPricer {
 public:
  LevelPricer(Problem& problem, const Tariff& tariff, LevelId level, const Factors& spatial, const Extents& trips)
      : problem_(problem), space_(problem.space), tariff_(tariff), level_(level), rest_(trips) {
    inside_ = product_between(spatial, level, space_.levels, space_.dims);
    for (const Link& link : tariff.into[level]) feeds_[link.tensor] = Feed(space_, link, spatial);
  }

  // Calls store(cell, costs) for the cells that fit, and says whether the first did.
  template <typename Store>
  bool visit(const Grid& grid, Dim dim, std::size_t index, const Store& store) {
    if (dim == space_.dims) return price() && (store(index, costs_), true);
    const GridAxis& axis = grid.axes[dim];
    std::size_t fitting = 0;
    for (const GridAxis::Cell& cell : axis.cells) {
      const Count extent = ceil_div(rest_[dim], cell.most);
      extents_[dim] = extent * inside_[dim];
      trips_[dim] = cell.fewest;
      covered_[dim] = std::max(rest_[dim], extent * cell.fewest) * inside_[dim];
      if (!visit(grid, dim + 1, index + (fitting * axis.stride), store)) break;  // nor will a larger tile fit
      ++fitting;
    }
    return fitting > 0;
  }

 private:
  bool price() {
    const Tiles& tiles = problem_.tiles;
    problem_.work += 4;
    PerTensor<double> words{};
    for (const Link& link : tariff_.into[level_]) words[link.tensor] = tiles.least_words(link.tensor, extents_);
    if (sum_over(words) > tiles.capacity(level_)) return false;
    PerTensor<Moved<double>> moved{};
    PerTensor<double> reloads{};
    for (const Link& link : tariff_.into[level_]) {
      const TensorId id = link.tensor;
      const Feed& feed = feeds_[id];
      const DimSet plain = space_.plain(id);
      // Along a plain axis the tiles cover the whole dimension, whichever of the cell's trips is the real one.
      double loads = product_over(plain, covered_) / product_over(plain, extents_);
      loads *= product_over(space_.sliding[id], trips_);
      double group = words[id] * feed.distinct;
      if (feed.overlapping) {
        group = feed.scattered_at ? tiles.least_group_words(id, extents_, feed.copies)
                                  : tiles.least_words(id, times(extents_, feed.copies, space_.dims));
      }
      moved[id] = feed.moved(loads, words[id], group);
      reloads[id] = product_over(space_.irrelevant(id), trips_);
    }
    const double output_words =
        product_over(space_.relevant[space_.output()], covered_) * feeds_[space_.output()].parts;
    for (std::size_t channel = 0; channel < tariff_.channels; ++channel) {
      PerTensor<double> moving{};
      PerTensor<double> staying{};
      double fresh = 0;
      for (const Link& link : tariff_.into[level_]) {
        const TensorId id = link.tensor;
        const Price& price = link.prices[channel];
        staying[id] = feeds_[id].overlapping ? price.at_least(moved[id]) : price.of(moved[id]);
        moving[id] = staying[id] * reloads[id];
        fresh += price.fresh;
      }
      costs_[channel] = with_best_family(space_, moving, staying) - (fresh * output_words);
    }
    return true;
  }

  Problem& problem_;
  const Space& space_;
  const Tariff& tariff_;
  LevelId level_;
  Extents rest_;
  Extents inside_{};  // the known spatial factors within the tile
  PerTensor<Feed> feeds_{};
  Extents extents_{};
  Extents trips_{};
  Extents covered_{};
  PerChannel<double> costs_{};
};

// About the energy of passing a whole tensor inwards across a level once. Any positive figure is safe.
double one_pass_pj(const Problem& problem, const Tariff& tariff, LevelId level, TensorId tensor) {
  double price = 0;
  for (const std::vector<Link>& links : tariff.into) {
    for (const Link& link : links) {
      if (link.tensor == tensor && link.parent <= level && level < link.child) price = link.prices[0].crossing;
    }
  }
  return std::max(price, 1e-6) * problem.tiles.least_words(tensor, problem.space.sizes);
}

}  // namespace

void OuterTable::build(Problem& problem, const Tariff& tariff, LevelId last, const Factors& spatial,
                       const Extents& trips) {
  const Space& space = problem.space;
  last_ = last;
  channels_ = tariff.channels;
  const auto stages = static_cast<std::size_t>(std::popcount(loops_of(trips, space.dims))) + 1;
  const std::size_t per_cell = last * stages * channels_;
  const std::size_t all_per_cell = per_cell + (last * space.families.size());
  // Padded trips lie so close together that a finer table costs more to build than it saves.
  const std::size_t cells = space.padded != 0 ? (problem.table_cells / 4) + 1 : problem.table_cells;
  grid_ = Grid(space, trips, last == 0 ? 1 : std::min(cells, most_values / all_per_cell));
  const std::size_t length = grid_.size * channels_;
  values_.clear();
  values_.reserve(grid_.size * per_cell);
  for (LevelId level = 1; level <= last; ++level) {
    std::size_t start = values_.size();
    values_.resize(start + length, HUGE_VAL);
    starts_[level][space.dims] = start;
    LevelPricer(problem, tariff, level, spatial, trips).visit(grid_, 0, 0, [&](std::size_t cell, const auto& costs) {
      const double* outside = least(level - 1, 0, cell);
      for (std::size_t c = 0; c < channels_; ++c) values_[start + (cell * channels_) + c] = costs[c] + outside[c];
    });
    for (Dim dim = space.dims; dim-- > 0;) {
      if (grid_.axes[dim].cells.size() > 1) {
        values_.resize(values_.size() + length);
        std::copy_n(&values_[start], length, &values_[start + length]);
        start += length;
        grid_.spread_minimum(dim, channels_, &values_[start]);
      }
      starts_[level][dim] = start;
    }
    for (const TensorSet family : space.families) {
      if (family == 0 || level + 1 == space.levels) continue;
      const TensorId tensor = first_of(family);
      add_staying(space, level, tensor, one_pass_pj(problem, tariff, level, tensor));
    }
  }
  problem.work += static_cast<Count>(grid_.size * all_per_cell / 3) + 500;
}

// A tile that the level moves is loaded again for each trip left of the dimensions irrelevant to it. One that it does
// not move might never be, but then the level can only grow along those dimensions.
void OuterTable::add_staying(const Space& space, LevelId level, TensorId tensor, double rate) {
  Staying& staying = staying_[level][tensor];
  staying.rate = rate;
  std::vector<double>& moved = staying.least;
  moved.assign(grid_.size, rate);
  for (Dim dim = 0; dim < space.dims; ++dim) {
    if (has(space.relevant[tensor], dim)) continue;
    const GridAxis& axis = grid_.axes[dim];
    for (std::size_t index = 0; index < grid_.size;) {
      for (const GridAxis::Cell& cell : axis.cells) {
        for (const std::size_t end = index + axis.stride; index < end; ++index) moved[index] *= real(cell.fewest);
      }
    }
  }
  std::vector<double> unmoved(grid_.size);
  for (std::size_t cell = 0; cell < grid_.size; ++cell) {
    moved[cell] += *least(level, space.dims, cell);
    unmoved[cell] = rate + *least(level, space.dims, cell);
  }
  for (Dim dim = 0; dim < space.dims; ++dim) {
    if (grid_.axes[dim].cells.size() == 1) continue;
    grid_.spread_minimum(dim, 1, moved.data());
    if (!has(space.relevant[tensor], dim)) grid_.spread_minimum(dim, 1, unmoved.data());
  }
  for (std::size_t cell = 0; cell < grid_.size; ++cell) moved[cell] = std::min(moved[cell], unmoved[cell]);
}

}  // namespace loopnest::inline search
