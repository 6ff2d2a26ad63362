#include "search/costs/tiles.hpp"

#include <cmath>
#include <limits>
#include <numeric>

namespace loopnest::inline search {

Tiles::Tiles(const Space& space) : space_(space) {
  const auto& [workload, arch, dataflow, options] = space.request;
  for (TensorId id = 0; id < space.tensors; ++id) {
    for (const Dim dim : members(space.plain(id))) plain_in_[dim] |= bit(id);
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
    bool whole_words = true;
    for (const TensorId tensor : members(space.tiled(id))) {
      const double width = widths_[id][tensor] = stored_width(workload, arch, id, tensor);
      whole_words = whole_words && width == std::floor(width);
    }
    // The model has the last word on a tile that only just fits.
    const double bytes = real(level.bytes.value_or(0)) * (1 + 1e-13);
    const double words =
        (bytes - (id == buffer_level ? workload.slicing.held_bytes : 0)) / real(arch.word_bytes * level.buffers());
    const double room = whole_words ? std::floor(words) : words;
    capacities_[id] = level.bytes ? room : std::numeric_limits<double>::infinity();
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

std::size_t Tiles::list_progressions(const SlidingAxis& axis, LevelId parent, LevelId child, const Extents* extents,
                                     const Extents* spatial, Progressions& list) {
  std::size_t count = 0;
  for (const auto& [coefficient, dim] : axis.terms) list[count++] = {coefficient, extents[child][dim]};
  for (const auto& [coefficient, dim] : axis.terms) {
    for (LevelId level = parent; level < child; ++level) {
      if (spatial[level][dim] > 1) list[count++] = {coefficient * extents[level + 1][dim], spatial[level][dim]};
    }
  }
  return count;
}

double Tiles::group_values(const SlidingAxis& axis, LevelId parent, LevelId child, const Extents* extents,
                           const Extents* spatial) const {
  Progressions list;
  const std::size_t count = list_progressions(axis, parent, child, extents, spatial, list);
  return real(distinct_sums(std::span(list).first(count), &work_));
}

double Tiles::new_values(const SlidingAxis& axis, LevelId parent, LevelId child, const Factors& extents,
                         const Factors& spatial, Dim dim, Count step) const {
  Progressions list;
  const auto all = std::span(list).first(list_progressions(axis, parent, child, extents.data(), spatial.data(), list));
  const Count shift = std::ranges::find(axis.terms, dim, &Term::dim)->coefficient * step;
  return real(new_sums(all.first(axis.terms.size()), shift, all.subspan(axis.terms.size()), &work_));
}

}  // namespace loopnest::inline search
