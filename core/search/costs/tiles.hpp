// Tile sizes for the inner loops of the search: model/footprint.hpp with each tensor's axes sorted out beforehand.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "model/footprint.hpp"
#include "search/space.hpp"

namespace loopnest::inline search {

// An axis along which two or more dimensions slide.
struct SlidingAxis {
  // What one of those dimensions does in a transfer.
  struct Reach {
    double extent = 1;   // in a child's tile
    double outside = 1;  // the product of its bounds outside that tile
    double copies = 1;   // at most this many children of one parent differ in it
  };

  Axis terms;  // two have no common factor
  DimSet dims = 0;
  double whole = 1;  // at most the values that it takes in the whole tensor

  // At most the words that cross along this axis; with one copy, those that are placed. Sets of a and b integers have
  // at least a + b − 1 distinct sums however they are spaced, more copies only share more, and every value crosses.
  template <typename ReachOf>
  [[nodiscard, gnu::always_inline]] double least_moved(bool side_by_side, ReachOf reach_of) const {
    return std::max(whole, least_repeated(side_by_side, reach_of));
  }

  // At most the values of `steps` tiles along one dimension together, each with its copies.
  [[nodiscard]] double least_swept(const Extents& extents, const Extents& copies, Dim dim, double steps) const {
    const bool alone = product_over(dims, copies) == 1;
    const auto reach_of = [&](Dim one) {
      const double all = real(copies[one]) * (one == dim ? steps : 1);
      return Reach{real(extents[one]), all, all};
    };
    return least_repeated(alone && closest_overlap_most(dim), reach_of);
  }

  // Whether tiles along this dimension share the most when they lie side by side. They do if the other's values are
  // consecutive.
  [[nodiscard]] bool closest_overlap_most(Dim dim) const {
    return terms.size() == 2 && terms[terms[0].dim == dim ? 1 : 0].coefficient == 1;
  }

  // Exact for two terms.
  [[nodiscard]] double least_values(const Extents& extents) const {
    if (terms.size() == 2) return of_pair(real(extents[terms[0].dim]), real(extents[terms[1].dim]));
    Count values = 1;
    for (const Term& term : terms) values += extents[term.dim] - 1;
    return real(values);
  }

 private:
  // Out of line, it makes a convolution's search a fifth slower.
  template <typename ReachOf>
  [[nodiscard, gnu::always_inline]] double least_repeated(bool side_by_side, ReachOf reach_of) const {
    if (terms.size() == 2) {
      const Reach p = reach_of(terms[0].dim);
      const Reach r = reach_of(terms[1].dim);
      const double values =
          side_by_side ? of_pair(p.extent * p.copies, r.extent * r.copies)
                       : std::max(of_pair(p.extent, r.extent), (p.extent * p.copies) + (r.extent * r.copies) - 1);
      return values * p.outside * r.outside / (p.copies * r.copies);
    }
    double values = 1;
    double repeats = 1;
    for (const Term& term : terms) {
      const Reach reach = reach_of(term.dim);
      values += (reach.extent * reach.copies) - 1;
      repeats *= reach.outside / reach.copies;
    }
    return values * repeats;
  }

  [[nodiscard]] double of_pair(double p, double r) const {
    return (p * r) - (std::max(0.0, p - real(terms[1].coefficient)) * std::max(0.0, r - real(terms[0].coefficient)));
  }
};

class Tiles {
 public:
  explicit Tiles(const Space& space);

  [[nodiscard]] const std::vector<SlidingAxis>& sliding_axes(TensorId tensor) const { return axes_[tensor]; }

  [[nodiscard]] const SlidingAxis& axis_of(TensorId tensor, Dim dim) const {
    return *std::ranges::find_if(axes_[tensor], [&](const SlidingAxis& axis) { return has(axis.dims, dim); });
  }

  [[nodiscard]] double values(const SlidingAxis& axis, const Extents& extents) const {
    return axis.terms.size() == 2 ? axis.least_values(extents) : group_values(axis, 0, 0, &extents, nullptr);
  }

  [[nodiscard]] double words(TensorId tensor, const Extents& extents) const {
    double words = product_over(space_.plain(tensor), extents);
    for (const SlidingAxis& axis : axes_[tensor]) words *= values(axis, extents);
    return words;
  }

  // At most words(), without ever enumerating, and equal to it unless an axis has three terms.
  [[nodiscard]] double least_words(TensorId tensor, const Extents& extents) const {
    return product_over(space_.plain(tensor), extents) * least_sliding_words(tensor, extents);
  }
  [[nodiscard]] double least_sliding_words(TensorId tensor, const Extents& extents) const {
    double words = 1;
    for (const SlidingAxis& axis : axes_[tensor]) words *= axis.least_values(extents);
    return words;
  }

  // The distinct words in the tiles of all copies of level `child` below one copy of level `parent`, given the extents
  // at each level from parent + 1 to child. Those of a level whose parent has no spatial loops are not read.
  [[nodiscard]] double group_words(TensorId tensor, LevelId parent, LevelId child, const Factors& extents,
                                   const Factors& spatial) const;
  [[nodiscard]] double group_values(const SlidingAxis& axis, LevelId parent, LevelId child, const Extents* extents,
                                    const Extents* spatial) const;

  // Those of the group's values that are new when each copy's tile moves on by `step` along a dimension.
  [[nodiscard]] double new_values(const SlidingAxis& axis, LevelId parent, LevelId child, const Factors& extents,
                                  const Factors& spatial, Dim dim, Count step) const;

  // In words, for all tiles together.
  [[nodiscard]] double capacity(LevelId level) const { return capacities_[level]; }
  // In elements of a tensor that it keeps.
  [[nodiscard]] double capacity(LevelId level, TensorId id) const {
    return widths_[level][id] > 0 ? capacities_[level] / widths_[level][id] : HUGE_VAL;
  }

  // The room that so many elements of each tensor take in a level.
  [[nodiscard]] PerTensor<double> rooms(LevelId level, PerTensor<double> words) const {
    for (TensorId id = 0; id < max_tensors; ++id) words[id] *= widths_[level][id];
    return words;
  }

  [[nodiscard]] bool fits(LevelId level, const Extents& extents) const {
    double total = 0;
    for (TensorId id = 0; id < space_.tensors; ++id)
      total += has(space_.kept[level], id) ? words(id, extents) * widths_[level][id] : 0;
    return total <= capacities_[level];
  }

  // Tiles only grow outwards, so those of these sizes must fit this level and all around it.
  [[nodiscard]] bool fit_from(LevelId level, const PerTensor<double>& words) const {
    for (LevelId outer = level; outer > 0; --outer) {
      if (sum_over(rooms(outer, words)) > capacities_[outer]) return false;
    }
    return true;
  }

  // The kept tensors that grow in proportion to each of these dimensions.
  [[nodiscard]] TensorSet growing_with(LevelId level, DimSet dims) const {
    TensorSet growing = space_.kept[level];
    for (const Dim dim : members(dims)) growing &= plain_in_[dim];
    return growing;
  }

  // The largest whole factor, up to `most`, by which those tensors can grow while the level holds all its tiles.
  [[nodiscard]] double room_to_grow(LevelId level, const PerTensor<double>& words, TensorSet growing,
                                    double most) const {
    const PerTensor<double> taken = rooms(level, words);
    const double room = capacities_[level] - sum_over(~growing, taken);
    const double each = sum_over(growing, taken);
    return each * most <= room ? most
                               : std::max(1.0, real(static_cast<Count>(std::max(0.0, room) / std::max(each, 1e-9))));
  }

  // The work of enumerating irregular axes since the last call.
  Count take_work() const { return std::exchange(work_, 0); }

 private:
  using Progressions = std::array<Progression, max_dims*(max_levels + 1)>;

  // The tile's come first. Says how many there are.
  static std::size_t list_progressions(const SlidingAxis& axis, LevelId parent, LevelId child, const Extents* extents,
                                       const Extents* spatial, Progressions& list);

  const Space& space_;
  PerTensor<std::vector<SlidingAxis>> axes_;
  PerDim<TensorSet> plain_in_{};
  PerLevel<double> capacities_{};
  PerLevel<PerTensor<double>> widths_{};  // 0 where a tensor takes no room
  mutable Count work_ = 0;
};

}  // namespace loopnest::inline search
