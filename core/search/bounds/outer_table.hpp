// The main bound: for every tile, the least that the levels around it can cost.
//
// What it costs to fill a level depends on that level's tile, on the arrays outside it, and on which tensors stay put.
// The table prices each tile with the most helpful order there could be, and takes the minimum over all tiles that can
// still be reached. It never looks at an array inside the level, so all of those dataflows share it.
#pragma once

#include <vector>

#include "search/bounds/grid.hpp"
#include "search/problem.hpp"

namespace loopnest::inline search {

class OuterTable {
 public:
  // Covers the levels from 1 to `last`. `spatial` holds the factors of the arrays outside `last` and any others that
  // are already fixed, and `trips` what they leave.
  void build(Problem& problem, const Tariff& tariff, LevelId last, const Factors& spatial, const Extents& trips);

  [[nodiscard]] const Grid& grid() const { return grid_; }

  // The least cost, by channel, of filling the levels from 1 to `level`, when the loops placed so far leave this cell
  // and only the dimensions from `growing` on can still grow at `level`. Infinite where nothing fits.
  [[nodiscard]] const double* least(LevelId level, Dim growing, std::size_t cell) const {
    if (level > last_) return least(last_, 0, cell);
    return level == 0 ? nothing_.data() : &values_[starts_[level][growing] + (cell * channels_)];
  }

  // How much more energy than least(level, 0, cell) + `once` it must take to keep a tile of the family's first tensor
  // in place, if that costs `once` when it is never reloaded. A long stay needs a tile that may be dear to fill.
  [[nodiscard]] double price_of_staying(LevelId level, TensorId tensor, double once, std::size_t cell) const {
    if (level == 0 || level > last_) return 0;
    const Staying& staying = staying_[level][tensor];
    const double extra = staying.least[cell] - *least(level, 0, cell) - staying.rate;
    // The minimum over tiles is concave in the rate, so a lower rate keeps at least its share of the extra.
    return extra > staying.least[cell] * 1e-12 ? extra * std::min(1.0, once / staying.rate) : 0;
  }

 private:
  // By cell, the least of the energy of the levels plus `rate` for each time that a tile inside them is loaded again.
  struct Staying {
    double rate = 0;
    std::vector<double> least;
  };

  void add_staying(const Space& space, LevelId level, TensorId tensor, double rate);

  Grid grid_;
  LevelId last_ = 0;
  std::size_t channels_ = 1;
  PerLevel<std::array<std::size_t, max_dims + 1>> starts_{};
  std::vector<double> values_;
  PerLevel<PerTensor<Staying>> staying_;
  PerChannel<double> nothing_{};
};

}  // namespace loopnest::inline search
