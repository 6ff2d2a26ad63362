#include "search/bounds/tiles.hpp"

#include <limits>
#include <numeric>

namespace loopnest::inline search {

Tiles::Tiles(const Space& space) : space_(space) {
  const auto& [workload, arch, dataflow, options] = space.request;
  for (TensorId id = 0; id < space.tensors; ++id) {
    for (Axis terms : workload.tensors[id].axes) {
      std::erase_if(terms, [&](const Term& term) { return workload.dims[term.dim].size == 1; });
      if (terms.size() < 2) continue;
      const Count common = terms.size() == 2 ? std::gcd(terms[0].coefficient, terms[1].coefficient) : 1;
      SlidingAxis& axis = axes_[id].emplace_back();
      for (const auto& [coefficient, dim] : terms) {
        axis.terms.push_back({coefficient / common, dim});
        axis.dims |= bit(dim);
      }
      axis.whole = axis.least_values(space.sizes);
    }
  }
  for (LevelId id = 0; id < space.levels; ++id) {
    const Level& level = arch.levels[id];
    const Count words = level.bytes.value_or(0) / (arch.word_bytes * level.buffers());
    capacities_[id] = level.bytes ? real(words) : std::numeric_limits<double>::infinity();
  }
}

double Tiles::group_words(TensorId tensor, LevelId parent, LevelId child, const Factors& extents,
                          const Factors& spatial) const {
  double words = product_over(space_.plain(tensor), extents[child]);
  for (LevelId level = parent; level < child; ++level) words *= product_over(space_.plain(tensor), spatial[level]);
  for (const SlidingAxis& axis : axes_[tensor]) {
    words *= group_values(axis, parent, child, extents.data(), spatial.data());
  }
  return words;
}

double Tiles::group_values(const SlidingAxis& axis, LevelId parent, LevelId child, const Extents* extents,
                           const Extents* spatial) const {
  std::array<Progression, max_dims*(max_levels + 1)> progressions;
  std::size_t count = 0;
  for (const auto& [coefficient, dim] : axis.terms) {
    progressions[count++] = {coefficient, extents[child][dim]};
    for (LevelId level = parent; level < child; ++level) {
      if (spatial[level][dim] > 1) progressions[count++] = {coefficient * extents[level + 1][dim], spatial[level][dim]};
    }
  }
  return real(distinct_sums(std::span(progressions).first(count), &work_));
}

}  // namespace loopnest::inline search
