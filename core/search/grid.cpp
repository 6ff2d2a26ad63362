#include "search/grid.hpp"

namespace loopnest {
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
  for (double excess = 0;; excess = std::max(excess * 1.25, 0.01)) {
    double cells = 1;
    for (Dim dim = 0; dim < space.dims; ++dim) {
      axes[dim].cells = gathered(values[dim], 1 + excess);
      cells *= static_cast<double>(axes[dim].cells.size());
    }
    if (cells <= static_cast<double>(most_cells)) break;
  }
  for (Dim dim = space.dims; dim-- > 0;) {
    Cells& cells = axes[dim].cells;
    if (!space.request.options.padding && cells.size() == values[dim].size()) {
      link_by_primes(cells);
    } else {
      for (std::size_t i = 1; i < cells.size(); ++i) cells[i - 1].next = {i};
    }
    axes[dim].stride = size;
    size *= cells.size();
  }
}

}  // namespace loopnest
