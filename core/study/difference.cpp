#include "study/difference.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/names.hpp"

namespace loopnest::inline study {
namespace {

double ratio(Count a, Count b) { return real(a) / real(b); }

// To three significant digits.
double rounded(double value) {
  double scale = 1;
  while (value * scale < 100 && scale < 1e9) scale *= 10;
  return std::round(value * scale) / scale;
}

// Both ends of a transfer, and its hops.
double transfer_pj(const Workload& workload, const Arch& arch, const Evaluation& evaluation, const Transfer& transfer) {
  double pj = hops_pj(workload, arch, transfer);
  for (const Access& access : accesses_of(transfer.route)) {
    const LevelId level = transfer.level(access.end);
    const LevelCost& cost = evaluation.levels[level];
    pj += real(transfer.count(access.words)) * moved_width(workload, arch, level, transfer.tensor) *
          (access.kind == Access::Kind::read ? cost.access_pj : cost.write_pj);
  }
  return pj;
}

// The MACs that one word crossing from the parent serves are the product of these four.
struct Reuse {
  double in_tile = 1;     // by the loops inside the child
  double in_time = 1;     // by the loops that the tile stays put over
  double in_overlap = 1;  // by the next tiles, where the child slides
  double in_space = 1;    // by the children that share it
  std::string stays_over;
};

Reuse reuse_of(const Workload& workload, const Evaluation& evaluation, const Transfer& transfer) {
  const Nest nest = flatten(evaluation.mapping);
  Reuse reuse;
  std::vector<std::string> names;
  if (transfer.child < evaluation.levels.size()) {
    for (const std::size_t loop : stationarity(nest, workload.tensors[transfer.tensor], transfer.child).stationary) {
      reuse.in_time *= real(nest[loop].bound);
      const std::string name = lower(workload.dims[nest[loop].dim].name);
      if (!contains(names, name)) names.push_back(name);
    }
  }
  reuse.stays_over = joined(names);
  reuse.in_space = ratio(transfer.placed, transfer.crossing);
  if (transfer.slide != Slide{}) {
    reuse.in_overlap = ratio(transfer.loads * transfer.child_tile * transfer.children, transfer.placed);
  }
  reuse.in_tile = ratio(evaluation.padded_macs, transfer.placed) / reuse.in_time / reuse.in_overlap;
  return reuse;
}

// A tensor's way from one level that both mappings keep it in to the next. With bypass, either may stop in between.
struct Leg {
  std::span<const Transfer> own;
  std::span<const Transfer> best;
  double extra_pj = -HUGE_VAL;
};

Leg dearest_leg(const Workload& workload, const Arch& arch, const Evaluation& own, const Evaluation& best) {
  std::span<const Transfer> mine = own.counts.transfers;
  std::span<const Transfer> theirs = best.counts.transfers;
  Leg dearest;
  while (!mine.empty()) {
    std::size_t i = 0;
    std::size_t j = 0;
    // Routes differ where only one of them keeps the output further in, so that belongs to this leg too.
    while (mine[i].child != theirs[j].child || mine[i].route != theirs[j].route) {
      ++(mine[i].child < theirs[j].child ? i : j);
    }
    Leg leg{mine.first(i + 1), theirs.first(j + 1), 0};
    for (const Transfer& transfer : leg.own) leg.extra_pj += transfer_pj(workload, arch, own, transfer);
    for (const Transfer& transfer : leg.best) leg.extra_pj -= transfer_pj(workload, arch, best, transfer);
    if (leg.extra_pj > dearest.extra_pj) dearest = leg;
    mine = mine.subspan(i + 1);
    theirs = theirs.subspan(j + 1);
  }
  return dearest;
}

Message bypass_cause(const Workload& workload, const Arch& arch, const Leg& leg, double pj_per_mac) {
  const auto [own, best] = std::ranges::mismatch(leg.own, leg.best, {}, &Transfer::child, &Transfer::child);
  const bool best_stops = best->child < own->child;
  const Transfer& first = best_stops ? *best : *own;
  const MessageArgs args{
      {"tensor", workload.tensors[first.tensor].name}, {"level", arch.levels[first.child].name}, {"pj", pj_per_mac}};
  if (best_stops) {
    return message(
        "cause_bypassed",
        "Moving {tensor} costs {pj} pJ/MAC more: the best keeps it in {level}, which it bypasses in this mapping",
        args);
  }
  return message(
      "cause_not_bypassed",
      "Moving {tensor} costs {pj} pJ/MAC more: this mapping keeps it in {level}, which it bypasses in the best", args);
}

Message padding_cause(const Evaluation& own, const Evaluation& best) {
  return message("cause_padding", "Padding: this mapping runs {times}× as many MACs as the best",
                 {{"times", rounded(ratio(own.padded_macs, best.padded_macs))}});
}

}  // namespace

Message largest_energy_cause(const Workload& workload, const Arch& arch, const Evaluation& own,
                             const Evaluation& best) {
  if (own.total_pj <= best.total_pj * (1 + tie_tolerance)) {
    return message("cause_no_more_energy", "This mapping takes no more energy than the best");
  }
  const Leg leg = dearest_leg(workload, arch, own, best);
  const double static_pj = own.static_pj - best.static_pj;
  const double pj_per_mac = rounded(std::max(leg.extra_pj, static_pj) / real(own.macs));
  if (static_pj > std::max(leg.extra_pj, 0.0)) {
    return message(
        "cause_static",
        "Static power costs {pj} pJ/MAC more, since this mapping takes {own:count} cycles and the best {best:count}",
        {{"pj", pj_per_mac}, {"own", own.cycles}, {"best", best.cycles}});
  }
  if (leg.own.size() > 1 || leg.best.size() > 1) return bypass_cause(workload, arch, leg, pj_per_mac);
  const Transfer& mine = leg.own.front();
  const Reuse has = reuse_of(workload, own, mine);
  const Reuse could = reuse_of(workload, best, leg.best.front());
  const double in_tile = could.in_tile / has.in_tile;
  const double in_time = could.in_time / has.in_time;
  const double in_space = could.in_space / has.in_space;
  const double in_overlap = could.in_overlap / has.in_overlap;
  const double largest = std::max({in_tile, in_time, in_space, in_overlap});
  if (own.padded_macs > best.padded_macs && ratio(own.padded_macs, best.padded_macs) >= largest) {
    return padding_cause(own, best);
  }
  const auto args = [&](double own_reuse, double best_reuse) -> MessageArgs {
    return {{"tensor", workload.tensors[mine.tensor].name},
            {"parent", arch.levels[mine.parent].name},
            {"child", mine.child < arch.levels.size() ? arch.levels[mine.child].name : "MAC"},
            {"pj", pj_per_mac},
            {"own", rounded(own_reuse)},
            {"best", rounded(best_reuse)},
            {"loops", could.stays_over}};
  };
  if (largest <= 1) {
    return message("cause_hops",
                   "Moving {tensor} between {parent} and {child} costs {pj} pJ/MAC more, counting both ends: "
                   "each word passes through {own} PEs, and through {best} in the best",
                   args(has.in_space, could.in_space));
  }
  if (largest == in_time) {
    return message("cause_not_stationary",
                   "Moving {tensor} between {parent} and {child} costs {pj} pJ/MAC more, counting both ends: "
                   "the best keeps each tile in {child} for {best} turns of {loops}, and this mapping for {own}",
                   args(has.in_time, could.in_time));
  }
  if (largest == in_space) {
    return message("cause_less_sharing",
                   "Moving {tensor} between {parent} and {child} costs {pj} pJ/MAC more, counting both ends: "
                   "the best shares each word among {best} PEs, and this mapping among {own}",
                   args(has.in_space, could.in_space));
  }
  if (largest == in_overlap) {
    return message(
        "cause_less_overlap",
        "Moving {tensor} between {parent} and {child} costs {pj} pJ/MAC more, counting both ends: "
        "as the window slides, each word stays in {child} for {best} tiles in the best, and {own} in this mapping",
        args(has.in_overlap, could.in_overlap));
  }
  return message("cause_smaller_tile",
                 "Moving {tensor} between {parent} and {child} costs {pj} pJ/MAC more, counting both ends: "
                 "the loops from {child} inwards use each word {best} times in the best, and {own} in this mapping",
                 args(has.in_tile, could.in_tile));
}

Message largest_time_cause(const Arch& arch, const Evaluation& own, const Evaluation& best) {
  if (own.cycles <= best.cycles)
    return message("cause_no_more_time", "This mapping takes no more cycles than the best");
  if (own.bottleneck) {
    return message(
        "cause_stall",
        "The array waits for {level}, whose traffic takes {cycles:count} cycles; the best takes {best:count}",
        {{"level", arch.levels[*own.bottleneck].name}, {"cycles", own.cycles}, {"best", best.cycles}});
  }
  const Count own_fill = own.array_cycles() - own.compute_cycles;
  const Count best_fill = best.array_cycles() - best.compute_cycles;
  if (own.systolic && own_fill - best_fill > own.compute_cycles - best.compute_cycles) {
    return message(
        "cause_fill",
        "Filling and draining the systolic array takes {own:count} cycles in {passes:count} passes, and in the best "
        "{best:count} in {best_passes:count}",
        {{"own", own_fill},
         {"passes", own.systolic->passes},
         {"best", best_fill},
         {"best_passes", best.systolic->passes}});
  }
  if (ratio(own.padded_macs, best.padded_macs) > ratio(best.pes_used, own.pes_used)) return padding_cause(own, best);
  return message("cause_idle_pes", "This mapping uses {own} PEs, and the best {best}",
                 {{"own", own.pes_used}, {"best", best.pes_used}});
}

}  // namespace loopnest::inline study
