#include "search/dataflow.hpp"

#include <algorithm>
#include <numeric>

#include "search/dataflow_parts.hpp"

namespace loopnest::inline search {
namespace {

std::vector<LevelId> array_levels(const Arch& arch) {
  std::vector<LevelId> levels;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    if (arch.levels[id].has_array()) levels.push_back(id);
  }
  return levels;
}

std::vector<Dim> unrolled(const std::vector<Loop>& loops) {
  std::vector<Dim> dims;
  for (const auto& [dim, bound] : loops) {
    if (bound > 1 && !contains(dims, dim)) dims.push_back(dim);
  }
  return dims;
}

}  // namespace

Dataflow on_innermost_array(Unrolling unrolling, const Arch& arch) {
  const std::vector<LevelId> arrays = array_levels(arch);
  Dataflow dataflow(std::max<std::size_t>(arrays.size(), 1) - 1, free_unrolling());
  unrolling.level.clear();
  dataflow.push_back(std::move(unrolling));
  for (std::size_t i = 0; arrays.size() > 1 && i < arrays.size(); ++i) dataflow[i].level = arch.levels[arrays[i]].name;
  return dataflow;
}

std::vector<Dim> all_dims(const Workload& workload) {
  std::vector<Dim> dims(workload.dims.size());
  std::iota(dims.begin(), dims.end(), Dim{0});
  return dims;
}

std::vector<Dim> spread_dims(const Dataflow& dataflow) {
  std::vector<Dim> dims;
  for (const Unrolling& unrolling : dataflow) {
    append(dims, unrolling.rows);
    append(dims, unrolling.cols);
  }
  return dims;
}

std::vector<Unrolling> unrollings_by_level(const Dataflow& dataflow, const Arch& arch) {
  const std::vector<LevelId> arrays = array_levels(arch);
  std::vector<std::optional<Unrolling>> given(arch.levels.size());
  for (const Unrolling& unrolling : dataflow) {
    if (unrolling.level.empty() && arrays.size() != 1) continue;
    const LevelId level = unrolling.level.empty() ? arrays.front() : level_named(arch, unrolling.level, "dataflow");
    if (given[level]) {
      fail("dataflow_level_repeated", "{level} has two dataflows; keep one", {{"level", arch.levels[level].name}},
           "dataflow");
    }
    given[level] = unrolling;
  }
  std::vector<Unrolling> unrollings(arch.levels.size());
  for (const LevelId level : arrays) {
    if (!dataflow.empty() && !given[level]) {
      fail("dataflow_missing_array",
           "The array of {level} has no dataflow; name one for each array by its level, or use any",
           {{"level", arch.levels[level].name}}, "dataflow");
    }
    unrollings[level] = given[level].value_or(free_unrolling());
    unrollings[level].level = arch.levels[level].name;
  }
  return unrollings;
}

Dataflow dataflow_of(const Mapping& mapping, const Arch& arch) {
  const std::vector<LevelId> arrays = array_levels(arch);
  Dataflow dataflow;
  for (const LevelId level : arrays) {
    dataflow.push_back({.level = arrays.size() > 1 ? arch.levels[level].name : "",
                        .rows = unrolled(mapping[level].rows),
                        .cols = unrolled(mapping[level].cols)});
  }
  if (dataflow.empty()) dataflow.emplace_back();
  return dataflow;
}

bool on_both_sides(const Mapping& mapping) {
  return std::ranges::any_of(mapping, [](const LevelMapping& level) {
    return std::ranges::any_of(unrolled(level.rows), [&](Dim dim) { return contains(unrolled(level.cols), dim); });
  });
}

std::vector<Dataflow> dataflow_pairs(const Workload& workload, const Arch& arch) {
  std::vector<Dim> dims = all_dims(workload);
  const auto trivial = [&](Dim dim) { return workload.dims[dim].size == 1; };
  if (dims.size() > 3 && std::ranges::count_if(dims, trivial) + 2 <= std::ssize(dims)) std::erase_if(dims, trivial);
  std::vector<std::pair<Dim, Dim>> pairs;
  for (std::size_t i = 0; i < dims.size(); ++i) {
    for (std::size_t j = i + 1; j < dims.size(); ++j) pairs.emplace_back(dims[i], dims[j]);
  }
  if (workload.kind == WorkloadKind::gemm && workload.dims.size() == 3) pairs = {{2, 1}, {0, 1}, {0, 2}};
  std::vector<Dataflow> dataflows;
  const auto add = [&](Dim row, Dim col) {
    dataflows.push_back(on_innermost_array({.rows = {row}, .cols = {col}}, arch));
  };
  for (const auto& [first, second] : pairs) {
    add(first, second);
    add(second, first);
  }
  if (dataflows.empty()) add(0, 0);
  const Dataflow fallback = made_to_suit(dataflows.front(), workload, arch);
  std::erase_if(dataflows, [&](const Dataflow& dataflow) { return !suits_systolic(dataflow, workload, arch); });
  if (dataflows.empty()) dataflows.push_back(fallback);
  return dataflows;
}

}  // namespace loopnest::inline search
