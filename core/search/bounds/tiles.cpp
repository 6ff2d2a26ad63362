#include "search/bounds/tiles.hpp"

#include <limits>
#include <numeric>

namespace loopnest::inline search {
namespace {

// Sets of integers with a and b members have at least a + b − 1 distinct sums.
double least_values(const Axis& axis, const Extents& extents) {
  Count values = 1;
  for (const Term& term : axis) values += extents[term.dim] - 1;
  return real(values);
}

}  // namespace

Tiles::Tiles(const Space& space) : space_(space) {
  const auto& [workload, arch, dataflow, options] = space.request;
  for (TensorId id = 0; id < space.tensors; ++id) {
    Shape& shape = shapes_[id];
    shape.plain = space.plain(id);
    for (Axis axis : workload.tensors[id].axes) {
      std::erase_if(axis, [&](const Term& term) { return workload.dims[term.dim].size == 1; });
      if (axis.size() < 2) continue;
      const Count common = std::gcd(axis[0].coefficient, axis[1].coefficient);
      if (axis.size() == 2) {
        shape.pairs.push_back({axis[0].dim, axis[1].dim, axis[0].coefficient / common, axis[1].coefficient / common});
      } else {
        shape.irregular.push_back(axis);
      }
      // A word and all but one of the indices that sum to it fix the last. Padding less than doubles a size.
      std::ranges::sort(axis, {}, [&](const Term& term) { return workload.dims[term.dim].size; });
      axis.pop_back();
      for (const Term& term : axis)
        shape.most_overlap *= real(space.sizes[term.dim] * (has(space.padded, term.dim) ? 2 : 1));
    }
  }
  for (LevelId id = 0; id < space.levels; ++id) {
    const Level& level = arch.levels[id];
    const Count words = level.bytes.value_or(0) / (arch.word_bytes * level.buffers());
    capacities_[id] = level.bytes ? real(words) : std::numeric_limits<double>::infinity();
  }
}

double Tiles::least_words(TensorId tensor, const Extents& extents) const {
  const Shape& shape = shapes_[tensor];
  double words = product_over(shape.plain, extents);
  for (const Pair& pair : shape.pairs) words *= pair.values(extents);
  for (const Axis& axis : shape.irregular) words *= least_values(axis, extents);
  return words;
}

double Tiles::least_group_words(TensorId tensor, const Extents& extents, const Extents& copies) const {
  const Shape& shape = shapes_[tensor];
  const Extents all = times(extents, copies, space_.dims);
  double words = product_over(shape.plain, all);
  for (const Pair& pair : shape.pairs) words *= std::max(pair.values(extents), real(all[pair.p] + all[pair.r] - 1));
  for (const Axis& axis : shape.irregular) words *= least_values(axis, all);
  return words;
}

bool Tiles::can_overlap(TensorId tensor, const Extents& extents, const Extents& copies) const {
  const auto varies = [&](Dim dim) { return extents[dim] * copies[dim] > 1; };
  const auto overlaps = [&](const Pair& pair) {
    return varies(pair.p) && varies(pair.r) && copies[pair.p] * copies[pair.r] > 1;
  };
  return !shapes_[tensor].irregular.empty() || std::ranges::any_of(shapes_[tensor].pairs, overlaps);
}

double Tiles::group_words(TensorId tensor, LevelId parent, LevelId child, const Factors& extents,
                          const Factors& spatial) const {
  double words = 1;
  std::array<Progression, max_dims*(max_levels + 1)> progressions;
  for (const Axis& axis : space_.request.workload.tensors[tensor].axes) {
    std::size_t count = 0;
    for (const auto& [coefficient, dim] : axis) {
      progressions[count++] = {coefficient, extents[child][dim]};
      for (LevelId level = parent; level < child; ++level) {
        if (spatial[level][dim] > 1)
          progressions[count++] = {coefficient * extents[level + 1][dim], spatial[level][dim]};
      }
    }
    const auto used = std::span(progressions).first(count);
    if (axis.size() > 1) {
      words *= counted(used);
    } else {
      for (const Progression& progression : used) words *= real(progression.count);
    }
  }
  return words;
}

double Tiles::irregular_values(const Axis& axis, const Extents& extents) const {
  PerDim<Progression> progressions;
  for (std::size_t i = 0; i < axis.size(); ++i) progressions[i] = {axis[i].coefficient, extents[axis[i].dim]};
  return counted(std::span(progressions).first(axis.size()));
}

double Tiles::counted(std::span<Progression> progressions) const { return real(distinct_sums(progressions, &work_)); }

}  // namespace loopnest::inline search
