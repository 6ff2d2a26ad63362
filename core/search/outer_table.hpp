// The main bound: for every tile, the least that the levels around it can cost.
//
// What it costs to fill a level depends on that level's tile, on the arrays outside it, and on which tensors stay put.
// The table prices each tile with the most helpful order there could be, and takes the minimum over all tiles that can
// still be reached. It never looks at an array inside the level, so all of those dataflows share it.
#pragma once

#include <vector>

#include "search/grid.hpp"
#include "search/problem.hpp"

namespace loopnest {

class OuterTable {
 public:
  // Covers the levels from 1 to `last`. `spatial` holds the factors of the arrays outside `last` and any others that
  // are already fixed, and `trips` what they leave.
  void build(Problem& problem, const Tariff& tariff, LevelId last, const Factors& spatial, const Extents& trips);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] LevelId last() const { return last_; }

  // The least cost, by channel, of filling the levels from 1 to `level`, when the loops placed so far leave this cell
  // and only the dimensions from `growing` on can still grow at `level`. Infinite where nothing fits.
  [[nodiscard]] const double* least(LevelId level, Dim growing, std::size_t cell) const {
    if (level > last_) return least(last_, 0, cell);
    return level == 0 ? nothing_.data() : &values_[starts_[level][growing] + (cell * channels_)];
  }

 private:
  void spread_minimum(const GridAxis& axis, std::size_t start);

  Grid grid_;
  LevelId last_ = 0;
  std::size_t channels_ = 1;
  PerLevel<std::array<std::size_t, max_dims + 1>> starts_{};
  std::vector<double> values_;
  PerChannel<double> nothing_{};
};

}  // namespace loopnest
