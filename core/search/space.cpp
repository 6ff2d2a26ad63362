#include "search/space.hpp"

#include <algorithm>

namespace loopnest::inline search {
namespace {

void check_options(const SearchOptions& options) {
  if (options.max_rf_factor && *options.max_rf_factor < 1) {
    fail("max_rf_factor_out_of_range", "max_rf_factor is {value}; it must be at least 1",
         {{"value", *options.max_rf_factor}}, "search.max_rf_factor");
  }
  if (options.slack < 0 || options.slack > max_slack) {
    fail("slack_out_of_range", "The slack is {value}; it must be between 0 and {max}, such as 0.01 for 1%",
         {{"value", options.slack}, {"max", max_slack}}, "search.slack");
  }
  if (options.budget < 1 || options.budget > max_budget) {
    fail("budget_out_of_range", "The budget is {value}; it must be between 1 and {max}",
         {{"value", options.budget}, {"max", max_budget}}, "search.budget");
  }
}

// The product of all that is pinned of each dimension.
Extents pinned_products(const Space& space) {
  Extents products = unit_extents;
  for (const LevelPins& pins : space.pins.levels) {
    for (const Dim dim : members(space.pins.named)) {
      products[dim] = saturating_product(products[dim], saturating_product(pins.factor(dim), pins.spread(dim)));
    }
  }
  return products;
}

// The lecture's rule: each dimension in turn takes the largest factor of what is left of it that the side has room for.
// It leaves enough for the loops that are pinned, which `owed` multiplies.
std::vector<Loop> fill_greedily(const std::vector<Dim>& dims, Count side, const Extents& pins, Extents& owed,
                                Space& space) {
  std::vector<Loop> loops;
  for (const Dim dim : dims) side /= std::max(pins[dim], Count{1});
  for (const Dim dim : dims) {
    Count& size = space.sizes[dim];
    const Count spread = size / space.rest[dim];
    const double others = product_over(space.all_dims() & ~bit(dim), space.sizes);
    const bool pinned = pins[dim] > 0 && side > 0;
    if (pinned) owed[dim] = std::max(owed[dim] / pins[dim], Count{1});
    Count largest = 1;
    space.for_each_bound(dim, space.rest[dim], pins[dim], [&](Count factor, Count left) {
      const bool leaves_enough = has(space.padded, dim) ? left >= owed[dim] : left % owed[dim] == 0;
      const bool has_room = pinned || (factor <= side && leaves_enough);
      if (has_room && others * real(spread * factor * left) <= real(max_macs)) largest = factor;
      return factor < side;
    });
    if (largest > 1) loops.push_back({dim, largest});
    space.rest[dim] = ceil_div(space.rest[dim], largest);
    if (const Count covered = spread * largest * space.rest[dim]; covered > size) {
      size = covered;
      space.divisors[dim] = divisors_of(size);
    }
    if (!pinned) side /= largest;
  }
  return loops;
}

// Padded factors lie so close together that a vast array has too many shapes to list.
void limit_padding(const Level& level, Space& space) {
  if (level.rows * level.cols <= max_padded_array) return;
  if (space.request.options.padding == Padding::any) {
    fail("padded_array_too_large", "With padding an array may have {max} PEs; shrink that of {level}, or do not pad",
         {{"max", max_padded_array}, {"level", level.name}}, "search.padding");
  }
  space.padded = 0;
}

std::vector<Dim> free_side(std::vector<Dim> dims, const Extents& pins) {
  std::erase_if(dims, [&](Dim dim) { return pins[dim] == 1; });
  return dims;
}

void lay_out_arrays(Space& space) {
  const auto& [workload, arch, dataflow, options] = space.request;
  const std::vector<Dim> all = all_dims(workload);
  const std::vector<Unrolling> unrollings = unrollings_by_level(dataflow, arch);
  check_suits_systolic(dataflow, workload, arch);
  Extents owed = pinned_products(space);
  for (LevelId id = 0; id < space.levels; ++id) {
    const Level& level = arch.levels[id];
    const Unrolling& unrolling = unrollings[id];
    const LevelPins& pins = space.pins[id];
    if (!level.has_array()) continue;
    if (unrolling.any || options.fill == Fill::best) {
      limit_padding(level, space);
      const bool wired = space.systolic && space.systolic->level == id;
      const Unrolling named = !unrolling.any ? unrolling
                              : wired        ? wired_unrolling(workload, arch)
                                             : Unrolling{.rows = all, .cols = all};
      space.free_arrays.push_back({id, free_side(named.rows, pins.rows), free_side(named.cols, pins.cols)});
      continue;
    }
    std::vector<Dim> rows = unrolling.rows;
    std::vector<Dim> cols = unrolling.cols;
    if (options.one_side) std::erase_if(rows, [&](Dim dim) { return pins.cols[dim] > 1; });
    space.fixed[id].rows = fill_greedily(rows, level.rows, pins.rows, owed, space);
    if (options.one_side) {
      for (const Loop& row : space.fixed[id].rows) std::erase(cols, row.dim);
    }
    space.fixed[id].cols = fill_greedily(cols, level.cols, pins.cols, owed, space);
  }
}

Pins checked_pins(const SearchRequest& request) {
  validate(request.arch, request.workload);
  check_options(request.options);
  return Pins(request);
}

void set_keeps(Space& space, const PerLevel<TensorSet>& kept) {
  space.kept = kept;
  space.kept[buffer_level] |= space.held;
  for (LevelId level = 1; level < space.levels; ++level) {
    std::vector<TensorId> chosen;
    space.slid[level] = 0;
    for (const TensorId id : members(space.tiled(level))) {
      if (space.request.arch.levels[level].slides && space.sliding[id] != 0) space.slid[level] |= bit(id);
      if (space.request.options.bypass) chosen.push_back(id);
    }
    if (space.request.options.bypass) space.fixed[level].keeps = std::move(chosen);
  }
}

}  // namespace

Space::Space(SearchRequest question)
    : request(std::move(question)),
      dims(request.workload.dims.size()),
      tensors(request.workload.tensors.size()),
      levels(request.arch.levels.size()),
      pins(checked_pins(request)),
      systolic(systolic_array(request.arch, request.workload)),
      fixed(levels) {
  const Workload& workload = request.workload;
  padded = paddable(workload, request.options.padding);
  for (Dim dim = 0; dim < dims; ++dim) {
    rest[dim] = sizes[dim] = workload.dims[dim].size;
    divisors.push_back(divisors_of(rest[dim]));
  }
  for (TensorId id = 0; id < tensors; ++id) {
    for (const Axis& axis : workload.tensors[id].axes) {
      const auto moving = std::ranges::count_if(axis, [&](const Term& term) { return rest[term.dim] > 1; });
      for (const Term& term : axis) {
        relevant[id] |= bit(term.dim);
        if (moving > 1) sliding[id] |= bit(term.dim);
      }
    }
    for (LevelId level = 0; level < levels; ++level) {
      if (keeps(request.arch.levels[level], workload, id)) kept[level] |= bit(id);
    }
    held |= workload.slicing.holds(id) ? bit(id) : 0;
  }
  set_keeps(*this, kept);
  lay_out_arrays(*this);
}

Space Space::keeping(const PerLevel<TensorSet>& chosen) const {
  Space part = *this;
  set_keeps(part, chosen);
  return part;
}

Space Space::padding_only(DimSet kept_padded) const {
  Space part = *this;
  part.padded &= kept_padded;
  return part;
}

Mapping Space::smallest_mapping() const {
  Mapping mapping = fixed;
  mapping.front().loops = plain_loops(rest, dims);
  return mapping;
}

std::vector<Loop> plain_loops(const Extents& bounds, std::size_t dims) {
  std::vector<Loop> loops;
  for (Dim dim = 0; dim < dims; ++dim) {
    if (bounds[dim] > 1) loops.push_back({dim, bounds[dim]});
  }
  return loops;
}

bool is_awkward(Count size) {
  constexpr Count most_handy = 16;
  if (size <= most_handy) return false;
  const std::vector<Count> divisors = divisors_of(size);
  return std::ranges::adjacent_find(divisors, [](Count one, Count next) { return next > 2 * one; }) != divisors.end();
}

bool may_pad(Count size, Padding padding) {
  return padding == Padding::any || (padding == Padding::awkward && is_awkward(size));
}

DimSet paddable(const Workload& workload, Padding padding) {
  DimSet dims = 0;
  for (Dim dim = 0; dim < workload.dims.size(); ++dim)
    dims |= may_pad(whole_size(workload, dim), padding) ? bit(dim) : 0;
  return dims;
}

Factors spatial_factors(const Mapping& mapping) {
  Factors factors = unit_factors;
  for (const NestLoop& loop : flatten(mapping)) {
    if (loop.spatial()) factors[loop.level][loop.dim] *= loop.bound;
  }
  return factors;
}

std::vector<Count> divisors_of(Count number) {
  std::vector<Count> divisors;
  for (Count small = 1; small * small <= number; ++small) {
    if (number % small != 0) continue;
    divisors.push_back(small);
    if (small * small < number) divisors.push_back(number / small);
  }
  std::ranges::sort(divisors);
  return divisors;
}

}  // namespace loopnest::inline search
