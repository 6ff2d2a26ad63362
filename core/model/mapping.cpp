#include "model/mapping.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "base/lists.hpp"
#include "model/chips/slices.hpp"

namespace loopnest::inline model {
namespace {

constexpr std::size_t max_loops = 256;

// "DRAM 2 × GB 3": where a dimension's bounds come from.
std::string factors_text(const Nest& nest, Dim dim, const Arch& arch) {
  std::string text;
  for (const NestLoop& loop : nest) {
    if (loop.dim != dim || loop.bound == 1) continue;
    text += (text.empty() ? "" : " × ") + arch.levels[loop.level].name + " " + std::to_string(loop.bound);
  }
  return text.empty() ? "1" : text;
}

void check_bypass(const Mapping& mapping, const Workload& workload, const Arch& arch, LevelId id) {
  const Level& level = arch.levels[id];
  for (TensorId tensor = 0; mapping[id].keeps && tensor < workload.tensors.size(); ++tensor) {
    const bool kept = contains(*mapping[id].keeps, tensor);
    const std::string path = item_path("mapping", id) + ".keeps";
    if (id == 0 && !kept) refuse_bypass(level, workload.tensors[tensor], path);
    if (kept && !keeps(level, workload, tensor)) {
      fail("mapping_keeps_bypassed", "The mapping keeps {tensor} in {level}, which the machine does not; leave it out",
           {{"level", level.name}, {"tensor", workload.tensors[tensor].name}}, path);
    }
  }
}

}  // namespace

Nest flatten(const Mapping& mapping) {
  Nest nest;
  for (LevelId level = 0; level < mapping.size(); ++level) {
    const auto add = [&](const std::vector<Loop>& loops, LoopKind kind) {
      for (const auto& [dim, bound] : loops) nest.push_back({.dim = dim, .bound = bound, .level = level, .kind = kind});
    };
    add(mapping[level].loops, LoopKind::temporal);
    add(mapping[level].rows, LoopKind::row);
    add(mapping[level].cols, LoopKind::col);
  }
  std::array<Count, max_dims> inside{};
  inside.fill(1);
  for (NestLoop& loop : std::views::reverse(nest)) {
    loop.step = inside.at(loop.dim);
    inside[loop.dim] = saturating_product(loop.step, loop.bound);
  }
  return nest;
}

Count bounds_product(const std::vector<Loop>& loops) { return product_of(loops, &Loop::bound); }

Count bound_of(const std::vector<Loop>& loops, Dim dim) {
  return product_of(loops, [&](const Loop& loop) { return loop.dim == dim ? loop.bound : 1; });
}

std::vector<LevelId> keepers(const Workload& workload, const Arch& arch, const Mapping& mapping, TensorId tensor) {
  std::vector<LevelId> levels;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    const bool chosen = id < mapping.size() && mapping[id].keeps;
    const bool kept = chosen ? contains(*mapping[id].keeps, tensor) : keeps(arch.levels[id], workload, tensor);
    if (kept || (id == buffer_level && workload.slicing.holds(tensor))) levels.push_back(id);
  }
  levels.push_back(arch.levels.size());
  return levels;
}

Count padded_macs(const Nest& nest) { return product_of(nest, &NestLoop::bound); }

bool runs_padding(const Nest& nest, const Workload& workload, LevelId level, Count row, Count col) {
  std::array<Count, max_dims> last_index{};  // that this PE reaches
  std::array<bool, max_dims> unrolled{};
  for (const NestLoop& loop : std::views::reverse(nest)) {
    Count index = loop.bound - 1;
    if (loop.level == level && loop.spatial() && loop.bound > 1) {
      Count& place = loop.kind == LoopKind::row ? row : col;
      index = place % loop.bound;
      place /= loop.bound;
      unrolled[loop.dim] = true;
    }
    last_index[loop.dim] += index * loop.step;
  }
  for (Dim dim = 0; dim < workload.dims.size(); ++dim) {
    if (unrolled[dim] && last_index[dim] >= workload.dims[dim].size) return true;
  }
  return false;
}

std::vector<Count> padded_sizes(const Nest& nest, const Workload& workload) {
  std::vector<Count> sizes(workload.dims.size(), 1);
  for (const NestLoop& loop : nest) sizes.at(loop.dim) = saturating_product(sizes.at(loop.dim), loop.bound);
  return sizes;
}

void validate(const Mapping& mapping, const Workload& workload, const Arch& arch) {
  if (mapping.size() != arch.levels.size()) {
    fail("mapping_levels", "The mapping has {entries} entries and the machine {levels} levels; give one entry a level",
         {{"entries", static_cast<Count>(mapping.size())}, {"levels", static_cast<Count>(arch.levels.size())}},
         "mapping");
  }
  for (LevelId level = 0; level < mapping.size(); ++level) check_bypass(mapping, workload, arch, level);
  const Nest nest = flatten(mapping);
  if (nest.size() > max_loops) {
    fail("too_many_loops", "The mapping has more than {max} loops; merge some", {{"max", Count{max_loops}}}, "mapping");
  }
  for (const NestLoop& loop : nest) {
    if (loop.bound < 1 || loop.bound > max_size) {
      fail("bound_out_of_range", "The bound of {dim} at {level} is {bound}; it must be between 1 and 2147483647",
           {{"dim", workload.dims.at(loop.dim).name}, {"level", arch.levels[loop.level].name}, {"bound", loop.bound}},
           item_path("mapping", loop.level));
    }
  }
  const std::vector<Count> covered = padded_sizes(nest, workload);
  for (Dim dim = 0; dim < covered.size(); ++dim) {
    const auto& [name, size] = workload.dims[dim];
    if (covered[dim] < size) {
      fail("dimension_not_covered",
           "The bounds of {dim} ({factors}) cover {covered} of its {size}; raise one until they multiply to {size}",
           {{"dim", name}, {"factors", factors_text(nest, dim, arch)}, {"covered", covered[dim]}, {"size", size}},
           "mapping");
    }
    if (covered[dim] > max_padded_size) {
      fail("dimension_overpadded", "The bounds of {dim} ({factors}) multiply to more than 2^32; its size is {size}",
           {{"dim", name}, {"factors", factors_text(nest, dim, arch)}, {"size", size}}, "mapping");
    }
  }
  if (padded_macs(nest) > max_macs) {
    fail("too_many_padded_macs", "With its padding the mapping runs more than 2^50 MACs; lower a bound", {}, "mapping");
  }
}

}  // namespace loopnest::inline model
