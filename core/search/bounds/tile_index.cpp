#include "search/bounds/tile_index.hpp"

#include <algorithm>
#include <bit>

namespace loopnest::inline search {

void TileIndex::add(const RankedTile& tile) {
  tiles_.push_back(tile);
  hierarchy_.allowance.hold(sizeof(RankedTile));
}

TileIndex::Row* TileIndex::row_for(Dim dim, Count trips, bool exact) {
  Row*& last = last_rows_[dim];
  if (last != nullptr && last->trips == trips && last->exact == exact) return last;
  const auto key = (((static_cast<std::uint64_t>(trips) * max_dims) + dim) * 2) + (exact ? 1 : 0);
  const auto [place, added] = rows_.try_emplace(key, Row{dim, static_cast<std::uint32_t>(trips), exact});
  if (added) hierarchy_.allowance.hold(2 * sizeof(Row));
  return last = &place->second;
}

void TileIndex::test_up_to(Row& row, Place end) {
  const bool padded = has(hierarchy_.space.padded, row.dim);
  const auto can_reach = [&](const RankedTile& tile) {
    const std::uint32_t left = tile.trips[row.dim];
    if (left >= row.trips || !has(tile.move->ranked, row.dim)) return left <= row.trips;
    if (row.exact) return false;
    return padded ? trips_left(row.trips, trips_left(row.trips, left)) == left : row.trips % left == 0;
  };
  const std::size_t words = (end + 63) / 64;
  hierarchy_.allowance.hold((words - row.bits.size()) * sizeof(std::uint64_t));
  hierarchy_.problem.work += (end - row.tested) / 3;
  row.bits.resize(words);
  for (; row.tested < end; ++row.tested) {
    row.bits[row.tested / 64] |= std::uint64_t{can_reach(tiles_[row.tested])} << (row.tested % 64);
  }
}

// A dimension that the level may have no loop of must reach the tile's extent by the array alone.
bool TileIndex::within_spread(const RankedTile& tile, const Probe& probe) const {
  double before = 1;
  double after = probe.pes;
  for (const Dim dim : members(probe.spread & tile.move->ranked & ~stage_.allowed)) {
    before *= real(probe.trips[dim]);
    after *= tile.trips[dim];
  }
  return before <= after;
}

Place TileIndex::find(const Probe& probe, Place start, double limit) {
  if (start == size() || tiles_[start].value > limit) return start;
  const LevelPins& pins = hierarchy_.space.pins[stage_.level];
  PerDim<Row*> rows;
  std::size_t count = 0;
  for (const Dim dim : hierarchy_.order) {
    const bool exact = !has((stage_.allowed & ~pins.pinned) | probe.open, dim);
    const Count trips =
        exact && has(pins.pinned, dim) ? trips_left(probe.trips[dim], pins.factors[dim]) : probe.trips[dim];
    if (exact || trips < hierarchy_.space.rest[dim]) rows[count++] = row_for(dim, trips, exact);
  }
  for (; start < size() && tiles_[start].value <= limit; ++hierarchy_.problem.work) {
    const Place word = start / 64;
    const Place end = std::min(size(), (word + 1) * 64);
    std::uint64_t bits = ~std::uint64_t{0} << (start % 64);
    for (std::size_t i = 0; i < count && bits != 0; ++i) {
      Row& row = *rows[i];
      if (row.tested < end) {
        if (hierarchy_.allowance.overdrawn()) continue;
        test_up_to(row, end);
      }
      bits &= row.bits[word];
    }
    for (; bits != 0; bits &= bits - 1, ++hierarchy_.problem.work) {
      const Place place = (word * 64) + static_cast<Place>(std::countr_zero(bits));
      if (place >= end) break;
      if (within_spread(tiles_[place], probe) || tiles_[place].value > limit) return place;
    }
    start = end;
  }
  return start;
}

}  // namespace loopnest::inline search
