#include "model/counts.hpp"

#include <algorithm>
#include <iterator>

#include "model/footprint.hpp"

namespace loopnest::inline model {
namespace {

// The words touched by the loops from `level` inwards, across all its copies below one copy of `parent`.
Count words_below(const Nest& nest, const Tensor& tensor, LevelId parent, LevelId level) {
  Nest running;
  std::ranges::copy_if(nest, std::back_inserter(running), [&](const NestLoop& loop) {
    return loop.level >= level || (loop.level >= parent && loop.spatial());
  });
  return footprint(tensor, running);
}

Transfer transfer_between(const Nest& nest, const Tensor& tensor, LevelId parent, LevelId child, bool to_mac_unit) {
  Transfer transfer{.parent = parent, .child = child, .loads = 1};
  const Stationarity loops = stationarity(nest, tensor, child);
  for (const std::size_t loop : loops.reloading) transfer.loads *= nest[loop].bound;
  if (to_mac_unit) {  // it holds nothing, so nothing stays
    for (const std::size_t loop : loops.stationary) transfer.loads *= nest[loop].bound;
  }
  transfer.child_tile = words_below(nest, tensor, child, child);
  transfer.group_tile = words_below(nest, tensor, parent, child);
  transfer.placed = transfer.loads * transfer.child_tile * instances_in_use(nest, child);
  transfer.crossing = transfer.loads * transfer.group_tile * instances_in_use(nest, parent);
  return transfer;
}

// Follows one tensor down its keepers, the last of which is the MAC unit.
void count_tensor(const Nest& nest, const Workload& workload, TensorId id, const std::vector<LevelId>& keepers,
                  Counts& counts) {
  const Tensor& tensor = workload.tensors[id];
  const bool output = id == workload.output();
  TileCounts parent;
  parent.tile = words_below(nest, tensor, 0, 0);
  Count fresh = parent.tile;  // partial sums that start at zero in the parent, and so are never fetched
  for (std::size_t i = 1; i < keepers.size(); ++i) {
    const bool to_mac_unit = i + 1 == keepers.size();
    Transfer transfer = transfer_between(nest, tensor, keepers[i - 1], keepers[i], to_mac_unit);
    transfer.tensor = id;
    TileCounts child;
    child.tile = transfer.child_tile;
    child.loads = transfer.loads;
    if (to_mac_unit) {
      transfer.refetched = output ? transfer.crossing : 0;
      parent.mac = {.reads = transfer.crossing, .writes = transfer.refetched};
    } else if (output) {
      const bool innermost_keeper = i + 2 == keepers.size();
      transfer.refetched = transfer.crossing - fresh;
      fresh = transfer.placed - transfer.refetched;
      parent.fill.reads = transfer.refetched;
      child.fill.writes = innermost_keeper ? transfer.placed : transfer.refetched;  // there a fresh tile is zeroed
      child.drain.reads = transfer.placed;
      parent.drain.writes = transfer.crossing;
    } else {
      parent.fill.reads = transfer.crossing;
      child.fill.writes = transfer.placed;
    }
    counts.tiles[transfer.parent][id] = parent;
    counts.hops[id] += transfer.hops();
    counts.transfers.push_back(transfer);
    parent = child;
  }
}

}  // namespace

// The stationarity rule. Going outwards from the level, a tile stays put until the first loop that is relevant to its
// tensor. That loop and every loop outside it load a new tile.
Stationarity stationarity(const Nest& nest, const Tensor& tensor, LevelId level) {
  Stationarity loops;
  for (std::size_t i = nest.size(); i-- > 0;) {
    const NestLoop& loop = nest[i];
    if (loop.level >= level || loop.spatial() || loop.bound == 1) continue;
    const bool stays = loops.reloading.empty() && !tensor.relevant(loop.dim);
    (stays ? loops.stationary : loops.reloading).push_back(i);
  }
  std::ranges::reverse(loops.reloading);
  std::ranges::reverse(loops.stationary);
  return loops;
}

Count instances_in_use(const Nest& nest, LevelId level) {
  Count instances = 1;
  for (const NestLoop& loop : nest) {
    if (loop.level < level && loop.spatial()) instances *= loop.bound;
  }
  return instances;
}

Counts count_accesses(const Workload& workload, const Arch& arch, const Mapping& mapping) {
  const Nest nest = flatten(mapping);
  Counts counts;
  counts.tiles.assign(arch.levels.size(), std::vector<std::optional<TileCounts>>(workload.tensors.size()));
  counts.hops.resize(workload.tensors.size());
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    count_tensor(nest, workload, id, keepers(arch, workload, id), counts);
  }
  return counts;
}

}  // namespace loopnest::inline model
