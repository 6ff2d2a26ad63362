// Tile sizes for the inner loops of the search: model/footprint.hpp with each tensor's axes sorted out beforehand.
#pragma once

#include <algorithm>
#include <vector>

#include "model/footprint.hpp"
#include "search/space.hpp"

namespace loopnest::inline search {

class Tiles {
 public:
  explicit Tiles(const Space& space);

  [[nodiscard]] double words(TensorId tensor, const Extents& extents) const {
    const Shape& shape = shapes_[tensor];
    double words = product_over(shape.plain, extents);
    for (const Pair& pair : shape.pairs) words *= pair.values(extents);
    for (const Axis& axis : shape.irregular) words *= irregular_values(axis, extents);
    return words;
  }

  // At most words(), without ever enumerating, and equal to it unless an axis has three terms.
  [[nodiscard]] double least_words(TensorId tensor, const Extents& extents) const;

  // At most the distinct words in `copies` tiles of these extents, wherever the copies lie.
  [[nodiscard]] double least_group_words(TensorId tensor, const Extents& extents, const Extents& copies) const;

  // Whether two dimensions of one axis both take several values in those tiles. If not, no two tiles share a word.
  [[nodiscard]] bool can_overlap(TensorId tensor, const Extents& extents, const Extents& copies) const;

  // The distinct words in the tiles of all copies of level `child` below one copy of level `parent`, given the extents
  // at each level from parent + 1 to child. Those of a level whose parent has no spatial loops are not read.
  [[nodiscard]] double group_words(TensorId tensor, LevelId parent, LevelId child, const Factors& extents,
                                   const Factors& spatial) const;

  // The most children that can hold the same word along the tensor's sliding axes, however many there are.
  [[nodiscard]] double most_overlap(TensorId tensor) const { return shapes_[tensor].most_overlap; }

  // In words, for all tiles together.
  [[nodiscard]] double capacity(LevelId level) const { return capacities_[level]; }

  [[nodiscard]] bool fits(LevelId level, const Extents& extents) const {
    double total = 0;
    for (TensorId id = 0; id < space_.tensors; ++id) total += has(space_.kept[level], id) ? words(id, extents) : 0;
    return total <= capacities_[level];
  }

  // At least the largest factor by which one extent can grow and still fit; exactly that unless it lies on a sliding
  // axis.
  [[nodiscard]] double room_to_grow(LevelId level, const Extents& extents, Dim dim) const {
    double growing = 0;
    double room = capacities_[level];
    for (TensorId id = 0; id < space_.tensors; ++id) {
      if (!has(space_.kept[level], id)) continue;
      const double tile = words(id, extents);
      if (has(shapes_[id].plain, dim)) {
        growing += tile;
      } else {
        room -= tile;
      }
    }
    if (growing > 0) return room / growing;
    return room < 0 ? 0 : real(max_size);
  }

  // The work of enumerating irregular axes since the last call.
  Count take_work() const { return std::exchange(work_, 0); }

 private:
  // An axis s·p + d·r, with s and d divided by their common factor.
  struct Pair {
    Dim p, r;
    Count s, d;
    [[nodiscard]] double values(const Extents& e) const {
      return real((e[p] * e[r]) - (std::max(Count{0}, e[p] - d) * std::max(Count{0}, e[r] - s)));
    }
  };
  struct Shape {
    DimSet plain = 0;
    std::vector<Pair> pairs;
    std::vector<Axis> irregular;
    double most_overlap = 1;
  };

  [[nodiscard]] double irregular_values(const Axis& axis, const Extents& extents) const;
  [[nodiscard]] double counted(std::span<Progression> progressions) const;

  const Space& space_;
  PerTensor<Shape> shapes_;
  PerLevel<double> capacities_{};
  mutable Count work_ = 0;
};

}  // namespace loopnest::inline search
