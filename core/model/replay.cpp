#include "model/replay.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "base/lists.hpp"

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
Count summing_copies(const Nest& nest, const Tensor& output, LevelId level) {
  return instances_in_use(filtered(nest, [&](const NestLoop& loop) { return !output.relevant(loop.dim); }), level);
}

// A load fetches a word's partial sums from the innermost keeper in which that word has been worked on before, which
// is the innermost with a reduction loop past its first turn. `chain` is the output's transfers down to this one.
Count refetched_by(const Nest& nest, const Tensor& output, std::span<const Transfer> chain, Count loads) {
  const Transfer& transfer = chain.back();
  const std::vector<std::size_t> loops = stationarity(nest, output, transfer.child).reloading;
  const Count words = transfer.crossing / transfer.loads / summing_copies(nest, output, transfer.parent);
  Count refetched = 0;
  Count unexplained = loads;
  for (std::size_t i = chain.size(); i-- > 0;) {
    const std::size_t outside = stationarity(nest, output, chain[i].parent).reloading.size();
    const Count first_visits = turns_at_first_term(nest, loops, output, outside, loads);
    refetched += (unexplained - first_visits) * words * summing_copies(nest, output, chain[i].parent);
    unexplained = first_visits;
  }
  return refetched;
}

// A word's last write comes with the last turn of every reduction loop. Run backwards, those are its first turns.
Count last_writes_by(const Nest& nest, const Tensor& output, const Transfer& outermost, bool to_mac_unit, Count loads) {
  Stationarity loops = stationarity(nest, output, outermost.child);
  if (to_mac_unit) append(loops.reloading, loops.stationary);
  const auto among_last = [&](Count turns) { return turns_at_first_term(nest, loops.reloading, output, 0, turns); };
  return (among_last(outermost.loads) - among_last(outermost.loads - loads)) * outermost.group_tile;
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

// Static energy is spread evenly over the steps.
double energy_so_far(const Workload& workload, const Arch& arch, const Evaluation& evaluation, const Counts& counts,
                     Count steps) {
  double energy = (evaluation.mac_pj + evaluation.static_pj) * (real(steps) / real(evaluation.steps));
  for (const Transfer& transfer : counts.transfers) {
    energy += hops_pj(workload, arch, transfer) +
              energy_of(words_accessed(workload, arch, counts, transfer.parent, transfer.tensor),
                        evaluation.levels[transfer.parent]);
  }
  return energy;
}

}  // namespace

Moment moment_after(const Workload& workload, const Arch& arch, const Evaluation& evaluation, Count cycles) {
  cycles = std::clamp<Count>(cycles, 0, evaluation.steps);
  const Nest nest = flatten(evaluation.mapping);
  Moment moment{indices_in_cycle(nest, std::max<Count>(cycles - 1, 0)), evaluation.counts, 0};
  std::ranges::fill(moment.counts.hops, 0);
  std::vector<Transfer> outputs;  // the output's transfers so far
  for (Transfer& transfer : moment.counts.transfers) {
    // A tile comes in with its first cycle, and its sums go back out after its last.
    const Count period = evaluation.steps / transfer.loads;
    Transfer begun = transfer.after(ceil_div(cycles, period));
    const Transfer ended = transfer.after(cycles / period);
    const bool output = transfer.tensor == workload.output();
    const bool to_mac_unit = transfer.child == arch.levels.size();
    if (output) {
      if (outputs.empty()) {
        moment.counts.last_writes = last_writes_by(nest, workload.tensors.back(), transfer, to_mac_unit, ended.loads);
      }
      outputs.push_back(transfer);
      begun.refetched =
          to_mac_unit ? begun.crossing : refetched_by(nest, workload.tensors.back(), outputs, begun.loads);
    }
    set_accesses(moment.counts, begun, ended);
    if (!to_mac_unit) moment.counts.tiles[transfer.child][transfer.tensor]->loads = begun.loads;
    transfer = begun;
    if (output) std::tie(transfer.placed, transfer.crossing) = std::tie(ended.placed, ended.crossing);
    moment.counts.hops[transfer.tensor] += transfer.hops();
  }
  moment.energy_pj = energy_so_far(workload, arch, evaluation, moment.counts, cycles);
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
