// A growing list of a level's tiles, with a row of bits for each question that is asked of it, so that the first tile
// that can hold an inner one is found 64 at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "search/bounds/stages.hpp"

namespace loopnest::inline search {

using Place = std::uint32_t;  // in that list

struct RankedTile {
  double value = 0;
  const Move* move = nullptr;
  // The trips that the tile leaves; of a dimension that the move does not rank, the fewest that could fit.
  PerDim<std::uint32_t> trips{};
};

// A tile inside the level's loops.
struct Probe {
  const Extents& trips;
  DimSet open = 0;    // the dimensions that may yet grow before it gets there
  DimSet spread = 0;  // those of them that only the level's array can grow, by this much in all
  double pes = 1;
};

// For a tile of the next level in, of which these dimensions are undecided.
inline Probe probe_from_inside(const Extents& trips, DimSet open, const std::optional<Layouts>& array) {
  if (!array) return {trips, open};
  return {trips, open | array->dim_set(), array->dim_set() & ~open, array->empty().potential.pes};
}

class TileIndex {
 public:
  TileIndex(Hierarchy& hierarchy, const Stage& stage) : hierarchy_(hierarchy), stage_(stage) {}

  void add(const RankedTile& tile);
  [[nodiscard]] Place size() const { return static_cast<Place>(tiles_.size()); }
  [[nodiscard]] const RankedTile& operator[](Place place) const { return tiles_[place]; }
  [[nodiscard]] Place count_up_to(double value) const {
    return static_cast<Place>(std::ranges::upper_bound(tiles_, value, {}, &RankedTile::value) - tiles_.begin());
  }

  // The first from `start` on that the probe can grow into. It may stop sooner, at one whose value is above the limit.
  Place find(const Probe& probe, Place start, double limit);

 private:
  struct Row {
    Dim dim = 0;
    std::uint32_t trips = 0;
    bool exact = false;
    Place tested = 0;
    std::vector<std::uint64_t> bits;
  };

  [[nodiscard]] bool within_spread(const RankedTile& tile, const Probe& probe) const;
  Row* row_for(Dim dim, Count trips, bool exact);
  void test_up_to(Row& row, Place end);

  Hierarchy& hierarchy_;
  const Stage& stage_;
  std::vector<RankedTile> tiles_;
  std::unordered_map<std::uint64_t, Row> rows_;
  PerDim<Row*> last_rows_{};
};

}  // namespace loopnest::inline search
