// What the arrays between a parent and its children mean for one tensor.
#pragma once

#include <optional>

#include "search/costs/tariff.hpp"

namespace loopnest::inline search {

struct Feed {
  Feed() = default;
  Feed(const Space& space, const Link& link, const Factors& spatial)
      : copies(product_between(spatial, link.parent, link.child, space.dims)),
        distinct(product_over(space.relevant[link.tensor], copies)),
        overlapping(product_over(space.sliding[link.tensor], copies) > 1) {
    const Extents outside = product_between(spatial, 0, link.parent, space.dims);
    parents = product_over(space.all_dims(), outside);
    children = parents * product_over(space.all_dims(), copies);
    for (LevelId level = link.child - 1; level-- > link.parent;) {
      if (product_over(space.sliding[link.tensor], spatial[level]) > 1) scattered_at = level;
    }
  }

  [[nodiscard]] Moved<double> moved(double loads, double tile, double group) const {
    return words_moved(loads, tile, group, children, parents);
  }

  Extents copies{};          // the children of one parent, by dimension
  double distinct = 1;       // how many of those differ in an index of the tensor
  bool overlapping = false;  // they differ along a sliding axis, so their windows may share words
  double parents = 1;        // in the machine
  double children = 1;
  // The outermost array that spreads a sliding axis with a bypassed level's loops inside it. Those loops space the
  // children's windows apart.
  std::optional<LevelId> scattered_at;
};

}  // namespace loopnest::inline search
