#include "search/bounds/grid.hpp"

namespace loopnest::inline search {
namespace {

using Cells = std::vector<GridAxis::Cell>;

// Falling values, gathered into cells whose ends differ by at most the ratio.
Cells gathered(const std::vector<Count>& values, double ratio) {
  Cells cells;
  for (const Count value : values) {
    if (cells.empty() || real(cells.back().most) > real(value) * ratio) cells.push_back({value, value, {}});
    cells.back().fewest = value;
  }
  return cells;
}

// A divisor leads to its own divisors, one prime at a time.
void link_by_primes(Cells& cells) {
  std::vector<Count> primes;
  for (std::size_t i = cells.size() - 1; i-- > 0;) {
    if (std::ranges::none_of(primes, [&](Count prime) { return cells[i].most % prime == 0; })) {
      primes.push_back(cells[i].most);
    }
  }
  for (GridAxis::Cell& cell : cells) {
    for (const Count prime : primes) {
      if (cell.most % prime != 0) continue;
      const auto next = std::ranges::lower_bound(cells, cell.most / prime, std::greater{}, &GridAxis::Cell::most);
      cell.next.push_back(static_cast<std::size_t>(next - cells.begin()));
    }
  }
}

}  // namespace

Grid::Grid(const Space& space, const Extents& trips, std::size_t most_cells) : axes(space.dims) {
  std::vector<std::vector<Count>> values(space.dims);
  for (Dim dim = 0; dim < space.dims; ++dim) {
    space.for_each_factor(dim, trips[dim], [&](Count /*factor*/, Count left) {
      values[dim].push_back(left);
      return true;
    });
  }
  double excess = 0;
  while (true) {
    double cells = 1;
    for (Dim dim = 0; dim < space.dims; ++dim) {
      axes[dim].cells = gathered(values[dim], 1 + excess);
      cells *= static_cast<double>(axes[dim].cells.size());
    }
    if (cells <= static_cast<double>(most_cells)) break;
    excess = std::max(excess * 1.25, 0.01);
  }
  for (Dim dim = space.dims; dim-- > 0;) {
    Cells& cells = axes[dim].cells;
    if (!has(space.padded, dim) && cells.size() == values[dim].size()) {
      link_by_primes(cells);
    } else {
      for (std::size_t i = 1; i < cells.size(); ++i) cells[i - 1].next = {i};
    }
    axes[dim].stride = size;
    size *= cells.size();
    constexpr Count most_small = 4096;
    std::vector<std::uint32_t>& offsets = axes[dim].small_offsets;
    for (std::size_t i = cells.size(); i-- > 0;) {
      offsets.resize(static_cast<std::size_t>(std::min(cells[i].most, most_small)) + 1,
                     static_cast<std::uint32_t>(i * axes[dim].stride));
    }
  }
}

// The innermost loop is vectorised.
void Grid::spread_minimum(Dim dim, std::size_t width, double* values) const {
  const GridAxis& axis = axes[dim];
  const std::size_t run = axis.stride * width;
  for (std::size_t block = 0; block < size * width; block += run * axis.cells.size()) {
    for (std::size_t cell = axis.cells.size(); cell-- > 0;) {
      double* __restrict to = &values[block + (cell * run)];
      for (const std::size_t next : axis.cells[cell].next) {
        const double* __restrict from = &values[block + (next * run)];
        for (std::size_t i = 0; i < run; ++i) to[i] = std::min(to[i], from[i]);
      }
    }
  }
}

}  // namespace loopnest::inline search
