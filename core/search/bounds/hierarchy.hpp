// The machine as the bounds see it: what each link costs, and what the arrays that are not yet decided can do for it.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/immovable.hpp"
#include "search/bounds/layouts.hpp"
#include "search/bounds/symmetry.hpp"
#include "search/goal.hpp"
#include "search/problem.hpp"

namespace loopnest::inline search {

// A tile on its way out: its extents, and the trips that it leaves.
struct Cut {
  Extents extents = unit_extents;
  Extents trips = unit_extents;
};

// How much the bounds so far have padded the work, and each tensor along its plain axes.
struct Growth {
  double macs = 1;
  PerTensor<double> words{1, 1, 1, 1};
};

// A link's price for each word placed and for each that crosses.
struct Rate {
  double placed = 0;
  double crossing = 0;

  // At most the same, and never higher for a crossing that is underestimated.
  [[nodiscard]] Rate safe() const { return crossing < 0 ? Rate{placed + crossing, 0} : *this; }
};

struct Supply {
  TensorId tensor = 0;
  LevelId parent = 0;
  LevelId child = 0;
  PerChannel<Rate> rates{};
  PerChannel<double> refund{};  // for the first fetch of each word of the output, which never happens
  PerChannel<Rate> pass{};      // the least that it costs to move the whole tensor once
  Extents fixed_copies = unit_extents;
  double fixed_sharers = 1;
  bool side_by_side = true;  // no level's loops lie between its arrays and its child, to space the children apart
  bool slides = false;       // its child keeps the overlap of its windows

  // Whether a hop costs more than the access that it saves.
  [[nodiscard]] bool dearer_shared() const {
    return std::ranges::any_of(rates, [](const Rate& rate) { return rate.crossing < 0; });
  }
};

// What the free arrays outside a level can do for the link that brings a tensor to that level or past it.
struct Prospect {
  const Supply* supply = nullptr;
  double sharers = 1;
  Extents copies = unit_extents;
  DimSet spread = 0;  // the dimensions in which the link's children can differ, in the fixed arrays too
};

// Per level, of the free arrays outside it.
struct Outside {
  PerTensor<Prospect> prospects;
  double pes = 1;
  double linked_pes = 1;  // in those that the links cross
  // The numbers of PEs that they could use, falling. Empty if padding allows any, or there are too many.
  std::vector<Count> pe_counts;

  // With the loops outside: the product of those that are pinned, and the most that they can all cover.
  Extents owed = unit_extents;
  Extents most_trips = unit_extents;

  // Without padding, the number divides the product of the trips that are left.
  [[nodiscard]] double most_pes(const Extents& trips) const;
};

class Hierarchy : Immovable {
 public:
  Hierarchy(Problem& whole, Count memory);

  // The link from this level, or past it, inwards.
  [[nodiscard]] const Supply& leaving(LevelId level, TensorId tensor) const {
    return *outside[level + 1].prospects[tensor].supply;
  }
  // How many PEs can share a word of that link in the free arrays further out.
  [[nodiscard]] double sharers_beyond(LevelId level, TensorId tensor) const {
    return leaving(level, tensor).parent < level ? outside[level].prospects[tensor].sharers : 1;
  }
  // Whether the arrays can add up so many partial sums that a further load saves something. Those of the levels from
  // `decided` inwards have these factors, and the one at `decided` may still reduce over `more` PEs.
  [[nodiscard]] bool may_be_odd(const Factors& spatial, LevelId decided, double more) const;
  [[nodiscard]] bool has_odd_shapes() const { return may_be_odd(fixed, space.levels, 1); }
  // With the padding that any one array needs to use its PEs.
  [[nodiscard]] double fewest_cycles() const;
  // Whether the loops and arrays outside a level can cover so many trips, with those that are pinned.
  [[nodiscard]] bool may_leave(LevelId level, Dim dim, Count trips) const {
    if (!has(space.pins.named, dim)) return true;
    const Count owed = outside[level].owed[dim];
    // No mapping of the padded space covers twice its size.
    return trips <= outside[level].most_trips[dim] && (has(space.padded, dim) ? owed < 2 * trips : trips % owed == 0);
  }
  // A dimension's size with the padding of a tile at this level.
  [[nodiscard]] double cover(Dim dim, LevelId level, const Cut& cut) const {
    return real(cut.extents[dim]) * real(cut.trips[dim]) * real(fixed_outside[level][dim]);
  }
  [[nodiscard]] Growth growth_of(const Cut& cut, LevelId level) const;
  // The least that this padding adds to a channel, in the links from `first` inwards: each MAC's own accesses, and one
  // pass of each tensor.
  [[nodiscard]] double padding_cost(const Growth& growth, std::size_t channel, LevelId first = 1) const {
    if (growth.macs == 1) return 0;
    double cost = per_mac[channel] * macs * (growth.macs - 1);
    for (TensorId id = 0; id < max_tensors; ++id) {
      cost += (passes[space.levels - 1][channel][id] - passes[first - 1][channel][id]) * (growth.words[id] - 1);
    }
    return cost;
  }
  // The first of these in the order of decisions.
  [[nodiscard]] Dim first_in_order(DimSet dims) const {
    return *std::ranges::find_if(order, [&](Dim dim) { return has(dims, dim); });
  }

  Problem& problem;
  const Space& space;
  const Tiles& tiles;
  Allowance allowance;  // for rankings
  Allowance layout_allowance;
  std::size_t channels;
  double macs;  // with the padding of the fixed loops

  std::vector<Dim> order;    // of the dimensions that leave a choice: the sliding ones first, then by their choices
  DimSet movable = 0;        // the same
  std::vector<Twins> twins;  // in that order
  Factors fixed;             // spatial factors
  Factors fixed_outside = unit_factors;
  PerLevel<std::optional<Layouts>> arrays;
  PerLevel<std::vector<Supply>> into;
  PerLevel<Outside> outside;

  PerChannel<double> per_mac{};
  PerLevel<PerChannel<PerTensor<double>>> passes{};  // one of each tensor, through the links down to a level

 private:
  void order_dims();
  [[nodiscard]] Supply supply_of(const Link& link) const;
  void look_outside(LevelId level);
  [[nodiscard]] std::vector<Count> pe_counts(LevelId level) const;
  void price_padding();
};

}  // namespace loopnest::inline search
