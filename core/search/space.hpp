// The mappings that a request allows.
#pragma once

#include <vector>

#include "model/chips/slices.hpp"
#include "search/constraints/pins.hpp"

namespace loopnest::inline search {

inline constexpr Count max_padded_array = Count{1} << 20;  // PEs

// A number for each dimension: how many consecutive values it takes in a tile, or a loop's bound.
using Extents = PerDim<Count>;

// A bound for each level and dimension.
using Factors = PerLevel<Extents>;

inline constexpr auto unit_extents = filled<Extents>(1);
inline constexpr auto unit_factors = filled<Factors>(unit_extents);

// The dimensions whose bound is above 1.
inline DimSet loops_of(const Extents& bounds, std::size_t dims) {
  DimSet loops = 0;
  for (Dim dim = 0; dim < dims; ++dim) loops |= bounds[dim] > 1 ? bit(dim) : 0;
  return loops;
}

inline double product_over(DimSet dims, const Extents& values) {
  double product = 1;
  for (const Dim dim : members(dims)) product *= real(values[dim]);
  return product;
}

inline Extents times(Extents a, const Extents& b, std::size_t dims) {
  for (Dim dim = 0; dim < dims; ++dim) a[dim] *= b[dim];
  return a;
}

// The product of the factors of the levels from `first` up to, but not including, `end`.
inline Extents product_between(const Factors& factors, LevelId first, LevelId end, std::size_t dims) {
  Extents product = unit_extents;
  for (LevelId level = first; level < end; ++level) product = times(product, factors[level], dims);
  return product;
}

// ⌈trips / factor⌉. Both fit in 31 bits, and a 32-bit division is several times faster.
inline Count trips_left(Count trips, Count factor) {
  return ((static_cast<std::uint32_t>(trips) - 1) / static_cast<std::uint32_t>(factor)) + 1;
}

// An array whose factors the search chooses.
struct FreeArray {
  LevelId level = 0;
  std::vector<Dim> rows;  // the dimensions that each side may take
  std::vector<Dim> cols;
};

struct Space {
  // Throws Error on a bad request.
  explicit Space(SearchRequest question);

  // Calls visit(factor, trips left) for each factor that a loop may take out of `trips`, rising, while it says true.
  // These are the divisors or, with padding, the smallest factor that leaves each possible number of trips.
  template <typename Visit>
  void for_each_factor(Dim dim, Count trips, Visit visit) const {
    if (has(padded, dim)) {
      for (Count factor = 1, left = trips; visit(factor, left) && left > 1; left = trips_left(trips, factor)) {
        factor = trips_left(trips, left - 1);
      }
      return;
    }
    for (const Count factor : divisors[dim]) {
      const Count left = trips_left(trips, factor);
      if (factor > trips || (left * factor == trips && !visit(factor, left))) return;
    }
  }

  // The same for a loop that may be pinned, which then has that factor alone, even if a smaller leaves as many trips.
  template <typename Visit>
  void for_each_bound(Dim dim, Count trips, Count pin, Visit visit) const {
    if (pin == 0) {
      for_each_factor(dim, trips, visit);
    } else if (pin <= trips && (has(padded, dim) || trips % pin == 0)) {
      visit(pin, trips_left(trips, pin));
    }
  }

  // The part of this space in which the levels keep just these of their tensors.
  [[nodiscard]] Space keeping(const PerLevel<TensorSet>& chosen) const;

  // The part of this space that has the same fixed loops, and pads no other loop but of these dimensions.
  [[nodiscard]] Space padding_only(DimSet kept_padded) const;

  // The mapping with the smallest tiles, whatever the constraints: the fixed spatial loops, and all else in the
  // outermost level.
  [[nodiscard]] Mapping smallest_mapping() const;

  [[nodiscard]] DimSet all_dims() const { return bit(dims) - 1; }
  [[nodiscard]] DimSet irrelevant(TensorId tensor) const { return all_dims() & ~relevant[tensor]; }
  // The dimensions that have an axis of the tensor to themselves.
  [[nodiscard]] DimSet plain(TensorId tensor) const { return relevant[tensor] & ~sliding[tensor]; }
  // The tensors whose windows slide in some level inside this one, as far as `last`.
  [[nodiscard]] TensorSet slid_inside(LevelId level, LevelId last = max_levels) const {
    TensorSet ids = 0;
    while (++level <= last) ids |= slid[level];
    return ids;
  }
  // Those whose tiles take room in a level, and of them those that a mapping may leave out of it.
  [[nodiscard]] TensorSet tiled(LevelId level) const { return kept[level] & ~(level == buffer_level ? held : 0); }
  [[nodiscard]] TensorSet optional_keeps(LevelId level) const { return tiled(level) & ~pins[level].kept; }
  [[nodiscard]] TensorId output() const { return tensors - 1; }
  [[nodiscard]] Count largest_bound(LevelId level) const {
    return level > 0 && level + 1 == levels ? request.options.max_rf_factor.value_or(max_size) : max_size;
  }

  SearchRequest request;
  std::size_t dims;
  std::size_t tensors;
  std::size_t levels;
  Pins pins;
  std::optional<SystolicArray> systolic;

  Extents sizes = unit_extents;  // with the padding of the fixed loops
  DimSet padded = 0;             // the dimensions that may be rounded up
  PerTensor<DimSet> relevant{};
  PerTensor<DimSet> sliding{};  // the dimensions that share an axis with another
  PerLevel<TensorSet> kept{};   // by each level; none by the MAC unit
  TensorSet held = 0;           // whole in the buffer, by a fused group
  PerLevel<TensorSet> slid{};   // those of them that have windows, in a level that slides

  Mapping fixed;  // the spatial loops that greedy fill decides, and any choice of `keeps`
  std::vector<FreeArray> free_arrays;
  Extents rest = unit_extents;               // what the fixed loops leave of each dimension
  std::vector<std::vector<Count>> divisors;  // of `sizes`
};

// The dimensions whose sizes may be rounded up under this rule. A slice follows its whole step.
DimSet paddable(const Workload& workload, Padding padding);

// The rows times the columns that each dimension takes at each level.
Factors spatial_factors(const Mapping& mapping);

// The bounds above 1, in the order of the dimensions.
std::vector<Loop> plain_loops(const Extents& bounds, std::size_t dims);

// In rising order.
std::vector<Count> divisors_of(Count number);

}  // namespace loopnest::inline search
