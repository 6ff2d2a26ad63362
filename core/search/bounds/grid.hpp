// The trips that the outer loops can have left, for all dimensions, as the cells of a grid of bounded size.
#pragma once

#include <algorithm>
#include <vector>

#include "search/space.hpp"

namespace loopnest::inline search {

// One dimension. Its cells run from the most trips (the smallest tile) to one trip.
struct GridAxis {
  struct Cell {
    Count most = 1;  // a cell holds one number of trips, or a range where the grid would be too large
    Count fewest = 1;
    std::vector<std::size_t> next;  // the later cells from which all that a further factor can reach is reached
  };
  std::vector<Cell> cells;
  std::size_t stride = 1;
  std::vector<std::uint32_t> small_offsets;  // by trips, to spare most look-ups the search

  [[nodiscard]] std::size_t offset(Count trips) const {
    if (trips < std::ssize(small_offsets)) return small_offsets[static_cast<std::size_t>(trips)];
    const auto cell = std::ranges::partition_point(cells, [&](const Cell& c) { return c.fewest > trips; });
    return static_cast<std::size_t>(cell - cells.begin()) * stride;
  }
};

struct Grid {
  Grid() = default;
  Grid(const Space& space, const Extents& trips, std::size_t most_cells);

  [[nodiscard]] std::size_t cell(const Extents& trips) const {
    std::size_t index = 0;
    for (Dim dim = 0; dim < axes.size(); ++dim) index += axes[dim].offset(trips[dim]);
    return index;
  }

  // Lowers each cell to the least of those that it leads to along one axis. A cell has `width` values.
  void spread_minimum(Dim dim, std::size_t width, double* values) const;

  std::vector<GridAxis> axes;
  std::size_t size = 1;
};

}  // namespace loopnest::inline search
