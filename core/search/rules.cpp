#include "search/rules.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "search/constraints/bypass.hpp"
#include "search/constraints/first_mapping.hpp"

namespace loopnest::inline search {
namespace {

Extents bounds_by_dim(const std::vector<Loop>& loops) {
  Extents bounds = unit_extents;
  for (const auto& [dim, bound] : loops) bounds[dim] = saturating_product(bounds[dim], bound);
  return bounds;
}

bool only_names(const std::vector<Loop>& loops, const std::vector<Dim>& allowed) {
  return std::ranges::all_of(loops, [&](const Loop& loop) { return loop.bound == 1 || contains(allowed, loop.dim); });
}

std::optional<Message> broken_array_rule(const Space& space, LevelId level, const LevelMapping& own) {
  const auto& [workload, arch, dataflow, options] = space.request;
  if (contains(space.free_arrays, level, &FreeArray::level)) {
    const Unrolling allowed = unrollings_by_level(dataflow, arch)[level];
    if (allowed.any || (only_names(own.rows, allowed.rows) && only_names(own.cols, allowed.cols))) return std::nullopt;
    return message("dataflow_not_followed",
                   "The problem's dataflow at {level} is {dataflow}; unroll only those dimensions",
                   {{"level", arch.levels[level].name}, {"dataflow", unrolling_text(allowed, workload)}}, "mapping");
  }
  const LevelMapping& fixed = space.fixed[level];
  if (bounds_by_dim(own.rows) == bounds_by_dim(fixed.rows) && bounds_by_dim(own.cols) == bounds_by_dim(fixed.cols)) {
    return std::nullopt;
  }
  const Arch alone{.levels = {arch.levels[level]}};
  return message("array_not_followed", "The problem fixes the array as \"{array}\"; unroll exactly that",
                 {{"array", mapping_text({{.rows = fixed.rows, .cols = fixed.cols}}, workload, alone)}}, "mapping");
}

}  // namespace

std::vector<Message> broken_rules(const SearchRequest& request, const Mapping& mapping) {
  const Space space(request);
  const auto& [workload, arch, dataflow, options] = request;
  std::vector<Message> broken;
  for (LevelId level = 0; level < space.levels; ++level) {
    if (!arch.levels[level].has_array()) continue;
    if (auto problem = broken_array_rule(space, level, mapping[level])) broken.push_back(std::move(*problem));
  }
  if (options.one_side && on_both_sides(mapping)) {
    broken.push_back(message("both_sides_not_allowed",
                             "The problem allows no dimension on both the rows and the columns; keep each to one side",
                             {}, "mapping"));
  }
  for (const std::string& constraint : broken_constraints(request, mapping)) {
    broken.push_back(message("constraint_not_followed", "The problem has the constraint {constraint}; keep to it",
                             {{"constraint", constraint}}, "mapping"));
  }
  if (!options.bypass && keeps_of(space, mapping) != space.kept) {
    broken.push_back(
        message("bypass_not_allowed", "The problem lets no tensor bypass a level; leave out keeps", {}, "mapping"));
  }
  const std::vector<Count> covered = padded_sizes(flatten(mapping), workload);
  const Extents innermost = bounds_by_dim(mapping.back().loops);
  for (Dim dim = 0; dim < space.dims; ++dim) {
    const auto& [name, size] = workload.dims[dim];
    if (covered[dim] > size && !has(space.padded, dim)) {
      broken.push_back(
          message("padding_not_allowed",
                  "The bounds of {dim} multiply to {covered} and the problem allows it no padding; make it {size}",
                  {{"dim", name}, {"covered", covered[dim]}, {"size", size}}, "mapping"));
    }
    if (options.max_rf_factor && innermost[dim] > space.largest_bound(space.levels - 1)) {
      broken.push_back(message("bound_above_cap", "The bound of {dim} at {level} is {bound}; the problem allows {max}",
                               {{"dim", name},
                                {"level", arch.levels.back().name},
                                {"bound", innermost[dim]},
                                {"max", *options.max_rf_factor}},
                               "mapping"));
    }
  }
  return broken;
}

Mapping starting_mapping(const SearchRequest& request) {
  SearchRequest greedy = request;
  greedy.options = {.padding = request.options.padding,
                    .one_side = request.options.one_side,
                    .constraints = request.options.constraints};
  greedy.dataflow = unrollings_by_level(request.dataflow, request.arch);
  std::erase_if(greedy.dataflow, [](const Unrolling& unrolling) { return unrolling.level.empty(); });
  for (Unrolling& unrolling : greedy.dataflow) unrolling.any = false;
  const Space space(std::move(greedy));
  if (space.pins.named == 0) return space.smallest_mapping();
  // Only a search can fill an array that is pinned and has no dataflow.
  const std::optional<Evaluation> first = first_mapping(space);
  return (first ? *first : required_first_mapping(Space(request))).mapping;
}

}  // namespace loopnest::inline search
