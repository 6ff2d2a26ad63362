#include "model/replay.hpp"

#include <algorithm>
#include <span>

namespace loopnest::inline model {
namespace {

// Of the first `loads` turns of these loops, how many have index 0 in every reduction loop from position `from` on.
Count turns_at_first_term(const Nest& nest, const std::vector<std::size_t>& loops, const Tensor& output,
                          std::size_t from, Count loads) {
  const auto pinned = [&](std::size_t i) { return i >= from && !output.relevant(nest[loops[i]].dim); };
  Count turns = 1;
  Count matching = 1;  // among all turns of the loops not yet passed
  for (std::size_t i = 0; i < loops.size(); ++i) {
    turns *= nest[loops[i]].bound;
    matching *= pinned(i) ? 1 : nest[loops[i]].bound;
  }
  if (loads == turns) return matching;
  Count found = 0;
  for (std::size_t i = 0; i < loops.size(); ++i) {
    turns /= nest[loops[i]].bound;
    matching /= pinned(i) ? 1 : nest[loops[i]].bound;
    const Count index = loads / turns;
    if (pinned(i) && index > 0) return found + matching;
    found += index * matching;
    loads %= turns;
  }
  return found;
}

// The copies of a level that each hold their own partial sum of the same word.
Count partial_sums(const Nest& nest, const Tensor& output, LevelId level) {
  Count copies = 1;
  for (const NestLoop& loop : nest) {
    if (loop.level < level && loop.spatial() && !output.relevant(loop.dim)) copies *= loop.bound;
  }
  return copies;
}

// A load fetches a word's partial sums from the innermost keeper in which that word has been worked on before, which
// is the innermost with a reduction loop past its first turn. `chain` is the output's transfers down to this one.
Count refetched_by(const Nest& nest, const Tensor& output, std::span<const Transfer> chain, Count loads) {
  const Transfer& transfer = chain.back();
  const std::vector<std::size_t> loops = stationarity(nest, output, transfer.child).reloading;
  const Count words = transfer.crossing / transfer.loads / partial_sums(nest, output, transfer.parent);
  Count refetched = 0;
  Count unexplained = loads;
  for (std::size_t i = chain.size(); i-- > 0;) {
    const std::size_t outside = stationarity(nest, output, chain[i].parent).reloading.size();
    const Count first_visits = turns_at_first_term(nest, loops, output, outside, loads);
    refetched += (unexplained - first_visits) * words * partial_sums(nest, output, chain[i].parent);
    unexplained = first_visits;
  }
  return refetched;
}

std::vector<Count> indices_in_cycle(const Nest& nest, Count cycle) {
  std::vector<Count> indices(nest.size());
  for (std::size_t i = nest.size(); i-- > 0;) {
    if (nest[i].spatial()) continue;
    indices[i] = cycle % nest[i].bound;
    cycle /= nest[i].bound;
  }
  return indices;
}

double energy_of(const Arch& arch, const Evaluation& evaluation, const Counts& counts, Count cycles) {
  double energy = real(cycles * evaluation.pes_used) * mac_pj(arch);
  for (const Count hops : counts.hops) energy += real(hops) * hop_pj(arch);
  for (LevelId level = 0; level < counts.tiles.size(); ++level) {
    for (const std::optional<TileCounts>& tile : counts.tiles[level]) {
      if (tile) energy += real(tile->reads() + tile->writes()) * evaluation.levels[level].access_pj;
    }
  }
  return energy;
}

}  // namespace

Moment moment_after(const Workload& workload, const Arch& arch, const Evaluation& evaluation, Count cycles) {
  cycles = std::clamp<Count>(cycles, 0, evaluation.compute_cycles);
  const Nest nest = flatten(evaluation.mapping);
  const std::span<const Transfer> all = evaluation.counts.transfers;
  const auto outputs =
      all.subspan(static_cast<std::size_t>(std::ranges::find(all, workload.output(), &Transfer::tensor) - all.begin()));
  Moment moment{indices_in_cycle(nest, std::max<Count>(cycles - 1, 0)), evaluation.counts, 0};
  std::ranges::fill(moment.counts.hops, 0);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Transfer& whole = all[i];
    const bool output = whole.tensor == workload.output();
    const Count period = evaluation.compute_cycles / whole.loads;
    const Count begun = ceil_div(cycles, period);
    const Count moved = output ? cycles / period : begun;
    Transfer& part = moment.counts.transfers[i];
    part.loads = begun;
    part.placed = whole.placed / whole.loads * moved;
    part.crossing = whole.crossing / whole.loads * moved;
    moment.counts.hops[whole.tensor] += part.hops();
    TileCounts& parent = *moment.counts.tiles[whole.parent][whole.tensor];
    if (whole.child == arch.levels.size()) {
      part.refetched = output ? part.crossing : 0;
      parent.mac = {.reads = part.crossing, .writes = part.refetched};
      continue;
    }
    TileCounts& child = *moment.counts.tiles[whole.child][whole.tensor];
    child.loads = begun;
    child.fill.writes = whole.placed / whole.loads * begun;
    parent.fill.reads = part.crossing;
    if (!output) continue;
    const auto chain = outputs.first(i + 1 - (all.size() - outputs.size()));
    parent.fill.reads = part.refetched = refetched_by(nest, workload.tensors[whole.tensor], chain, begun);
    if (i + 2 < all.size()) child.fill.writes = part.refetched;  // only the innermost keeper zeroes a fresh tile
    child.drain.reads = part.placed;
    parent.drain.writes = part.crossing;
  }
  moment.energy_pj = energy_of(arch, evaluation, moment.counts, cycles);
  return moment;
}

std::vector<Interval> tile_at(const Workload& workload, const Nest& nest, const std::vector<Count>& indices,
                              LevelId level) {
  std::vector<Interval> tile(workload.dims.size());
  for (std::size_t i = 0; i < nest.size(); ++i) {
    Interval& interval = tile[nest[i].dim];
    if (nest[i].level < level) {
      interval.first += indices[i] * nest[i].step;
    } else {
      interval.count *= nest[i].bound;
    }
  }
  return tile;
}

}  // namespace loopnest::inline model
