#include "search/space.hpp"

#include <algorithm>

namespace loopnest {
namespace {

constexpr Count max_padded_array = Count{1} << 20;

void check_options(const SearchOptions& options) {
  if (options.max_rf_factor && *options.max_rf_factor < 1) {
    fail("max_rf_factor_out_of_range", "max_rf_factor is {value}; it must be at least 1",
         {{"value", *options.max_rf_factor}}, "search.max_rf_factor");
  }
  if (options.budget < 1 || options.budget > max_budget) {
    fail("budget_out_of_range", "The budget is {value}; it must be between 1 and {max}",
         {{"value", options.budget}, {"max", max_budget}}, "search.budget");
  }
}

// The lecture's rule: each dimension in turn takes the largest divisor of what is left of it that the side has room
// for.
std::vector<Loop> fill_greedily(const std::vector<Dim>& dims, Count side, Space& space) {
  std::vector<Loop> loops;
  for (const Dim dim : dims) {
    Count largest = 1;
    for (const Count factor : space.divisors[dim]) {
      if (factor <= side && space.rest[dim] % factor == 0) largest = factor;
    }
    if (largest > 1) loops.push_back({dim, largest});
    space.rest[dim] /= largest;
    side /= largest;
  }
  return loops;
}

void lay_out_arrays(Space& space) {
  const auto& [workload, arch, dataflow, options] = space.request;
  const std::vector<Dim> all = all_dims(workload);
  const std::vector<Unrolling> unrollings = unrollings_by_level(dataflow, arch);
  for (LevelId id = 0; id < space.levels; ++id) {
    const Level& level = arch.levels[id];
    const Unrolling& unrolling = unrollings[id];
    if (!level.has_array()) continue;
    if (options.padding && level.rows * level.cols > max_padded_array) {
      fail("padded_array_too_large", "With padding an array may have {max} PEs; shrink that of {level}, or do not pad",
           {{"max", max_padded_array}, {"level", level.name}}, "search.padding");
    }
    if (unrolling.any) {
      space.free_arrays.push_back({id, all, all});
    } else if (options.fill == Fill::best || options.padding) {
      space.free_arrays.push_back({id, unrolling.rows, unrolling.cols});
    } else {
      space.fixed[id].rows = fill_greedily(unrolling.rows, level.rows, space);
      std::vector<Dim> cols = unrolling.cols;
      if (options.one_side) {
        for (const Loop& row : space.fixed[id].rows) std::erase(cols, row.dim);
      }
      space.fixed[id].cols = fill_greedily(cols, level.cols, space);
    }
  }
}

std::vector<TensorSet> find_families(const Space& space) {
  std::vector<TensorSet> families{0};
  for (Dim dim = 0; dim < space.dims; ++dim) {
    TensorSet family = 0;
    for (TensorId id = 0; id < space.tensors; ++id) family |= has(space.relevant[id], dim) ? 0 : bit(id);
    if (space.rest[dim] == 1 || std::ranges::any_of(families, [&](auto f) { return is_subset(family, f); })) continue;
    std::erase_if(families, [&](TensorSet smaller) { return is_subset(smaller, family); });
    families.push_back(family);
  }
  return families;
}

}  // namespace

Space::Space(SearchRequest question)
    : request(std::move(question)),
      dims(request.workload.dims.size()),
      tensors(request.workload.tensors.size()),
      levels(request.arch.levels.size()),
      fixed(levels) {
  const Workload& workload = request.workload;
  validate(request.arch, workload);
  check_options(request.options);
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
  }
  lay_out_arrays(*this);
  families = find_families(*this);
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

}  // namespace loopnest
