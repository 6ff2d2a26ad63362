// The main bound. A ranking lists the tiles of a stage by the least that its level and all those around it can cost,
// the cheapest first. What an inner tile leaves to be paid is then the value of the first listed tile that holds it.
//
// The list comes from a best-first search over partial tiles, which runs only as far as the list is used. Whatever is
// not yet listed costs at least as much as the best partial tile, the horizon.
#pragma once

#include <memory>
#include <queue>
#include <vector>

#include "search/bounds/tile_index.hpp"
#include "search/bounds/tiling.hpp"

namespace loopnest::inline search {

class Rankings;

// A ranking is by one channel, either with all that a tile's own padding must add anywhere, or without. An inner tile
// that is padded may be paying for the same rows already, so it needs both.
struct Measure {
  std::size_t channel = 0;
  bool padded = false;
};

// Where a branch stands in one channel's two rankings.
struct Standing {
  std::array<Place, 2> places{};
  std::array<double, 2> values{-HUGE_VAL, -HUGE_VAL};

  // The branch has been charged `padding` for its own.
  [[nodiscard]] double least(double padding) const { return std::max(values[0], values[1] - padding); }
};

class Ranking {
 public:
  Ranking(Rankings& rankings, Stage& stage, Measure measure);

  [[nodiscard]] const TileIndex& listed() const { return listed_; }
  [[nodiscard]] double horizon() const { return partials_.empty() ? HUGE_VAL : partials_.top().bound; }
  [[nodiscard]] double value_at(Place place) const { return place < listed_.size() ? listed_[place].value : horizon(); }

  // Moves the place on to the first tile that can hold the probe, or past the limit, and gives its value. A question
  // that the list cannot answer makes it grow a little.
  double least(const Probe& probe, Place& place, double limit, Count effort);

  // Takes up one partial tile. Says whether it could.
  bool grow();
  bool grow_on_credit(Count more = 0);

 private:
  struct Node {
    std::uint32_t parent = 0;
    std::uint32_t left = 0;         // the trips of its last dimension
    std::array<Place, 2> places{};  // in the next stage's rankings
    std::uint16_t move = 0;
    std::uint8_t depth = 0;
  };
  struct Partial {
    double bound = 0;
    std::uint32_t node = 0;
    // Of equals the newest comes first, so that a plateau is not searched breadth first.
    bool operator<(const Partial& other) const {
      return bound == other.bound ? node < other.node : bound > other.bound;
    }
  };
  struct Outer {
    Standing standing;
    bool listed = true;
  };

  [[nodiscard]] Tiling tiling_of(const Move& move) const;
  void rebuild(const Tiling& tiling, const Node& node, Tile& tile) const;
  Outer look_outside(const Move& move, const Tile& tile, Node& node);
  [[nodiscard]] double bound_of(const Tiling& tiling, const Tile& tile, const Outer& outer) const;
  void push(const Node& node, double bound);
  void expand(Tiling& tiling, const Tile& tile, std::uint32_t index, const Outer& outer, double bound);
  void list(const Move& move, const Tile& tile, double value);

  Rankings& rankings_;
  Hierarchy& hierarchy_;
  const Stage& stage_;
  const std::vector<Move>& moves_;
  Measure measure_;
  Count credit_;  // the work that it may spend on growing
  Ledger ledger_;
  std::vector<Tile> smallest_;  // by move
  std::vector<Node> nodes_;
  std::priority_queue<Partial> partials_;
  TileIndex listed_;
};

class Rankings {
 public:
  Rankings(Hierarchy& machine, Scope wanted) : hierarchy(machine), scope(wanted), stages(machine, wanted) {}

  // The outermost level has none.
  Ranking& of(Stage& stage, Measure measure);

  Hierarchy& hierarchy;
  Scope scope;
  Stages stages;

 private:
  std::vector<std::array<std::unique_ptr<Ranking>, 2 * max_channels>> by_stage_;
};

}  // namespace loopnest::inline search
