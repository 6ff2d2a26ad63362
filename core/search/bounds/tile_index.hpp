// A growing list of a level's tiles, with a row of bits for each question that is asked of it, so that the first tile
// that can hold an inner one is found 64 at a time.
#pragma once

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
  DimSet open = 0;  // the dimensions that may yet grow before it gets there
};

class TileIndex {
 public:
  TileIndex(Hierarchy& hierarchy, const Stage& stage) : hierarchy_(hierarchy), stage_(stage) {}

  void add(const RankedTile& tile);
  [[nodiscard]] Place size() const { return static_cast<Place>(tiles_.size()); }
  [[nodiscard]] const RankedTile& operator[](Place place) const { return tiles_[place]; }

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

  Row* row_for(Dim dim, Count trips, bool exact);
  void test_up_to(Row& row, Place end);

  Hierarchy& hierarchy_;
  const Stage& stage_;
  std::vector<RankedTile> tiles_;
  std::unordered_map<std::uint64_t, Row> rows_;
  PerDim<Row*> last_rows_{};
};

}  // namespace loopnest::inline search
