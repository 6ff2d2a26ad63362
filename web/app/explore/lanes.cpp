#include "app/explore/lanes.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::size_t usual_lane_count = 6;

bool contains(const std::vector<Dataflow>& dataflows, const Dataflow& dataflow) {
  return std::ranges::find(dataflows, dataflow) != dataflows.end();
}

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

Stationary dataflow_kind(const Dataflow& dataflow, const Workload& workload) {
  return dataflow.empty() || dataflow.back().any ? Stationary::none : stationary_kind(dataflow.back(), workload);
}

std::vector<Dataflow> named_dataflows(const Workload& workload, const Arch& arch) {
  if (arch.mac_units() == 1) return {};
  auto candidates =
      mapped(stationary_kinds, [&](Stationary kind) { return layer_dataflow(short_name(kind), workload, arch); });
  for (Dataflow& pair : dataflow_pairs(workload, arch)) candidates.push_back(std::move(pair));

  std::vector<Dataflow> named;
  for (const Stationary kind : stationary_kinds) {
    const auto found =
        std::ranges::find(candidates, kind, [&](const Dataflow& one) { return dataflow_kind(one, workload); });
    if (found != candidates.end()) named.push_back(*found);
  }
  return named;
}

std::vector<Dataflow> lanes(const State& state) {
  const SearchRequest& request = state.request;
  std::vector<Dataflow> all = state.view.lanes.empty() ? usual_lanes(request.workload, request.arch) : state.view.lanes;
  if (!contains(all, request.dataflow)) all.push_back(request.dataflow);
  return all;
}

std::vector<Dim> unrollable(const Workload& workload) {
  std::vector<Dim> dims;
  for (Dim dim = 0; dim < workload.dims.size(); ++dim) {
    if (workload.dims[dim].size > 1) dims.push_back(dim);
  }
  return dims;
}

std::vector<Dataflow> grid_dataflows(const SearchRequest& request) {
  const std::vector<Dim> dims = unrollable(request.workload);
  std::vector<Dataflow> dataflows;
  dataflows.reserve(dims.size() * dims.size());
  for (const Dim row : dims) {
    for (const Dim col : dims) {
      const Unrolling unrolling{.rows = {row}, .cols = {col}};
      dataflows.push_back(carry_over({unrolling}, request.workload, request.workload, request.arch));
    }
  }
  return dataflows;
}

}  // namespace loopnest::inline app
