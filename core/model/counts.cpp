#include "model/counts.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "base/lists.hpp"
#include "model/chips/slices.hpp"
#include "model/footprint.hpp"

namespace loopnest::inline model {
namespace {

// The words touched by the loops from `level` inwards, across all its copies below one copy of `parent`.
Count words_below(const Nest& nest, const Tensor& tensor, LevelId parent, LevelId level) {
  Nest running;
  running.reserve(nest.size());
  std::ranges::copy_if(nest, std::back_inserter(running), [&](const NestLoop& loop) {
    return loop.level >= level || (loop.level >= parent && loop.spatial());
  });
  return footprint(tensor, running);
}

Count loads_of(const Nest& nest, const Tensor& tensor, LevelId level, bool mac_unit) {
  const Stationarity loops = stationarity(nest, tensor, level);
  const auto bound = [&](std::size_t loop) { return nest[loop].bound; };
  // The MAC unit holds nothing, so nothing stays there.
  return product_of(loops.reloading, bound) * (mac_unit ? product_of(loops.stationary, bound) : 1);
}

Slide slide_of(const Nest& nest, const Tensor& tensor, const Transfer& transfer) {
  const std::vector<std::size_t> reloading = stationarity(nest, tensor, transfer.child).reloading;
  if (reloading.empty()) return {};
  Nest tile;
  Nest copies;
  for (const NestLoop& loop : nest) {
    if (loop.level >= transfer.child) tile.push_back(loop);
    if (loop.level >= transfer.parent && loop.level < transfer.child && loop.spatial()) copies.push_back(loop);
  }
  const NestLoop& sliding = nest[reloading.back()];
  const Count fresh = new_words(tensor, tile, sliding, {});
  if (fresh == transfer.child_tile) return {};
  return {sliding.bound, fresh, new_words(tensor, tile, sliding, copies)};
}

// A tensor whose slice lies whole in the buffer comes there from the outermost level only if it is resident.
void count_held(const Workload& workload, TensorId id, std::size_t further, Counts& counts) {
  const Count tile = slice_words(workload, id);
  const Count loads = resident_loads(workload.slicing, workload.tensors[id]);
  counts.tiles[buffer_level][id] = {.tile = tile, .loads = loads};
  if (!workload.slicing.is_resident(id)) return;
  counts.tiles[0][id] = {.tile = tile * distinct_slices(workload.slicing, workload.tensors[id])};
  const bool output = id == workload.output();
  Transfer transfer{
      .tensor = id, .child = buffer_level, .route = route_of(output, further), .child_tile = tile, .group_tile = tile};
  transfer = transfer.after(loads);
  if (output) transfer.refetched = partial_sums(transfer, counts.tiles[0][id]->tile).refetched;
  set_accesses(counts, transfer, transfer);
  counts.transfers.push_back(transfer);
}

// Follows one tensor down its keepers, the last of which is the MAC unit.
void count_tensor(const Nest& nest, const Workload& workload, const Arch& arch, TensorId id,
                  const std::vector<LevelId>& keepers, Counts& counts) {
  const Tensor& tensor = workload.tensors[id];
  const bool output = id == workload.output();
  const bool held = workload.slicing.holds(id);
  PartialSums sums{.fresh = words_below(nest, tensor, 0, 0) * distinct_slices(workload.slicing, tensor)};
  if (held) {
    count_held(workload, id, keepers.size() - 2, counts);
  } else {
    counts.tiles[0][id] = {.tile = sums.fresh};
  }
  for (std::size_t i = held ? 2 : 1; i < keepers.size(); ++i) {
    const LevelId parent = keepers[i - 1];
    const LevelId child = keepers[i];
    const std::size_t further = keepers.size() - 1 - i;
    Transfer transfer{.tensor = id,
                      .parent = parent,
                      .child = child,
                      .route = route_of(output, further),
                      .child_tile = words_below(nest, tensor, child, child),
                      .group_tile = words_below(nest, tensor, parent, child),
                      .children = instances_in_use(nest, child),
                      .parents = instances_in_use(nest, parent)};
    if (!output && further > 0 && arch.levels[child].slides) transfer.slide = slide_of(nest, tensor, transfer);
    transfer = transfer.after(loads_of(nest, tensor, child, further == 0) * slice_count(workload.slicing));
    // A MAC reads its partial sum even the first time.
    sums = partial_sums(transfer, further == 0 ? 0 : sums.fresh);
    if (output) transfer.refetched = sums.refetched;
    if (further > 0) counts.tiles[child][id] = {.tile = transfer.child_tile, .loads = transfer.loads};
    set_accesses(counts, transfer, transfer);
    counts.hops[id] += transfer.hops();
    counts.transfers.push_back(transfer);
  }
}

}  // namespace

// The stationarity rule. Going outwards from the level, a tile stays put until the first loop that is relevant to its
// tensor. That loop and every loop outside it load a new tile.
Stationarity stationarity(const Nest& nest, const Tensor& tensor, LevelId level) {
  Stationarity loops;
  loops.reloading.reserve(nest.size());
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
  return product_of(nest, [&](const NestLoop& loop) { return loop.level < level && loop.spatial() ? loop.bound : 1; });
}

void set_accesses(Counts& counts, const Transfer& transfer, const Transfer& drained) {
  for (const auto& [end, kind, words, cause] : accesses_of(transfer.route)) {
    TileCounts& tile = *counts.tiles[transfer.level(end)][transfer.tensor];
    Accesses& accesses = *std::array{&tile.fill, &tile.drain, &tile.mac}[static_cast<std::size_t>(cause)];
    (kind == Access::Kind::read ? accesses.reads : accesses.writes) =
        (cause == Access::Cause::drain ? drained : transfer).count(words);
  }
}

Counts count_accesses(const Workload& workload, const Arch& arch, const Mapping& mapping) {
  const Nest nest = flatten(mapping);
  Counts counts;
  counts.tiles.assign(arch.levels.size(), std::vector<std::optional<TileCounts>>(workload.tensors.size()));
  counts.hops.resize(workload.tensors.size());
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    count_tensor(nest, workload, arch, id, keepers(workload, arch, mapping, id), counts);
  }
  counts.last_writes = counts.tiles[0].back().value_or(TileCounts{}).tile;
  return counts;
}

}  // namespace loopnest::inline model
