// The bound while a level's tile grows, a dimension at a time: everything but what the next stage's ranking covers.
#pragma once

#include "search/bounds/spreading.hpp"

namespace loopnest::inline search {

// A level part-way through its dimensions.
struct Tile {
  struct Figures {
    Growth growth;
    PerTensor<double> words{};
    PerTensor<double> inside{};  // what the bounds so far have made of the ledger's unsettled figures
    // The level's own links: words moved but for the sliding axes, and those axes in the words placed and crossing.
    PerTensor<double> own{};
    PerTensor<double> sliding_placed{1, 1, 1, 1};
    PerTensor<double> sliding_crossing{1, 1, 1, 1};
    PerTensor<double> reloads{};  // the trips left over which the tensor does not stay put further out
    PerTensor<double> unswept{};  // the part of the ledger's overlap that the bound of a window's loop leaves to pay
  };

  Cut cut;
  DimSet open = 0;
  Figures figures;
};

class Tiling {
 public:
  // A ranking knows no inner levels, so it prices a tile with the least padding that it can have, or with none.
  enum class Padded : std::uint8_t { all, own_links, none };

  Tiling(const Hierarchy& hierarchy, const Stage& stage, const Move& move, const Ledger& ledger, Padded padded)
      : hierarchy_(hierarchy),
        space_(hierarchy.space),
        stage_(stage),
        next_(*move.next),
        move_(move),
        ledger_(ledger),
        padded_(padded) {}

  [[nodiscard]] Tile start(const Cut& cut, DimSet open) const;
  [[nodiscard]] Dim next_dim(const Tile& tile) const {
    const DimSet ranked = tile.open & move_.ranked;
    return hierarchy_.first_in_order(ranked != 0 ? ranked : tile.open);
  }

  // `to` must be `from`, but for earlier calls with the same dimension.
  void take(const Tile& from, Dim dim, Count factor, Count left, Tile& to) const;
  // The same in place, in two steps, of which the second can serve several dimensions at once.
  void grow(Tile& tile, Dim dim, Count factor, Count left) const;
  void settle(Tile& tile, DimSet grown) const;
  [[nodiscard]] bool fits(const Tile& tile) const;

  // Looks at the dimensions that a tile leaves open, for the totals of it and its siblings.
  void look_at(const Cut& cut, DimSet open);
  // For the channels from `first` up to, but not including, `end`.
  void add_up(const Tile& tile, std::size_t first, std::size_t end, PerChannel<double>& totals) const;
  void estimate(const Tile& tile, Estimate& estimate) const;

 private:
  // What the open dimensions can do for one tensor.
  struct Gain {
    bool inside = false;
    bool own = false;
    double most = 1;
    TensorSet growing = 0;  // the tiles that pay for it
  };
  // One tensor's cost in one channel, by what can still lower it.
  struct Charge {
    double firm = 0;
    double falling = 0;  // as the tile grows
    double shared = 0;   // as free arrays share it
    bool shared_falls = false;
  };

  template <bool sweeps>
  [[nodiscard, gnu::always_inline]] inline Moved<double> axis_words(TensorId id, const SlidingAxis& axis,
                                                                    const Tile& tile, DimSet along) const;
  void sweep(TensorId id, Tile& tile) const;
  void slide(TensorId id, Tile& tile) const;
  [[nodiscard, gnu::always_inline]] inline Charge charge_for(TensorId id, const Tile::Figures& figures,
                                                             std::size_t channel) const;
  [[nodiscard]] double total_of(const Tile::Figures& figures, std::size_t channel, const PerTensor<double>& most,
                                double paired) const;
  [[nodiscard]] double paired_growth(const PerTensor<double>& rooms) const;

  const Hierarchy& hierarchy_;
  const Space& space_;
  const Stage& stage_;
  const Stage& next_;
  const Move& move_;
  const Ledger& ledger_;
  Padded padded_;
  PerTensor<Gain> gains_{};
  TensorSet pair_ = 0;  // two tensors that gain by different dimensions, and so compete for the room
};

}  // namespace loopnest::inline search
