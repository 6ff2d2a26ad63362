#include "app/explore/lanes.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::size_t usual_lane_count = 6;

Dataflow transposed(Dataflow dataflow) {
  for (Unrolling& unrolling : dataflow) std::swap(unrolling.rows, unrolling.cols);
  return dataflow;
}

// The smaller of a pair's two sizes, which is what limits how well it fills an array.
Count width(const Dataflow& pair, const Workload& workload) {
  Count least = max_size;
  for (const Unrolling& unrolling : pair) {
    for (const Dim dim : unrolling.rows) least = std::min(least, workload.dims[dim].size);
    for (const Dim dim : unrolling.cols) least = std::min(least, workload.dims[dim].size);
  }
  return least;
}

std::vector<Dataflow> usual_lanes(const Workload& workload, const Arch& arch) {
  if (arch.mac_units() == 1) return {};
  std::vector<Dataflow> pairs = dataflow_pairs(workload, arch);
  if (pairs.size() <= usual_lane_count) return pairs;
  std::ranges::stable_sort(pairs, std::greater{}, [&](const Dataflow& pair) { return width(pair, workload); });
  std::vector<Dataflow> chosen = named_dataflows(workload, arch);
  for (const Dataflow& pair : pairs) {
    if (chosen.size() == usual_lane_count) break;
    if (!contains(chosen, pair) && !contains(chosen, transposed(pair))) chosen.push_back(pair);
  }
  return chosen;
}

}  // namespace

Dataflow on_machine(const Dataflow& dataflow, const Workload& workload, const Arch& arch) {
  return carry_over(dataflow, workload, workload, arch);
}

Stationary dataflow_kind(const Dataflow& dataflow, const Workload& workload) {
  return dataflow.empty() || dataflow.back().any ? Stationary::none : stationary_kind(dataflow.back(), workload);
}

std::vector<Dataflow> named_dataflows(const Workload& workload, const Arch& arch) {
  if (arch.mac_units() == 1) return {};
  auto candidates = mapped(
      stationary_kinds, [&](Stationary kind) { return on_machine({usual_unrolling(kind, workload)}, workload, arch); });
  append(candidates, dataflow_pairs(workload, arch));

  std::vector<Dataflow> named;
  for (const Stationary kind : stationary_kinds) {
    const auto of_kind = [&](const Dataflow& one) { return dataflow_kind(one, workload) == kind; };
    if (const Dataflow* const found = first_where(candidates, of_kind)) named.push_back(*found);
  }
  return named;
}

std::vector<Dataflow> lanes(const State& state) {
  const SearchRequest& request = state.request;
  std::vector<Dataflow> all = state.view.lanes.empty() ? usual_lanes(request.workload, request.arch) : state.view.lanes;
  std::erase_if(all, [&](const Dataflow& lane) { return !suits_systolic(lane, request.workload, request.arch); });
  if (!contains(all, request.dataflow)) all.push_back(request.dataflow);
  return all;
}

Unrolling wired_sides(const SearchRequest& request, LevelId level) {
  if (request.arch.levels[level].systolic) return wired_unrolling(request.workload, request.arch);
  return {.rows = all_dims(request.workload), .cols = all_dims(request.workload)};
}

Unrolling unrollable(const SearchRequest& request) {
  LevelId innermost = request.arch.levels.size() - 1;
  while (innermost > 0 && !request.arch.levels[innermost].has_array()) --innermost;
  Unrolling sides = wired_sides(request, innermost);
  for (std::vector<Dim>* dims : {&sides.rows, &sides.cols}) {
    std::erase_if(*dims, [&](Dim dim) { return request.workload.dims[dim].size == 1; });
    std::ranges::sort(*dims);
  }
  return sides;
}

std::vector<Dataflow> grid_dataflows(const SearchRequest& request) {
  const Unrolling sides = unrollable(request);
  std::vector<Dataflow> dataflows;
  dataflows.reserve(sides.rows.size() * sides.cols.size());
  for (const Dim row : sides.rows) {
    for (const Dim col : sides.cols) {
      const Unrolling unrolling{.rows = {row}, .cols = {col}};
      dataflows.push_back(on_machine({unrolling}, request.workload, request.arch));
    }
  }
  return dataflows;
}

}  // namespace loopnest::inline app
