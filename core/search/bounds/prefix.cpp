#include "search/bounds/prefix.hpp"

namespace loopnest::inline search {

Prefix::Prefix(const Hierarchy& hierarchy)
    : hierarchy_(hierarchy), space_(hierarchy.space), spatial_(hierarchy.fixed) {}

Extents Prefix::bounds(LevelId level) const {
  Extents bounds = unit_extents;
  for (const Dim dim : hierarchy_.order)
    bounds[dim] = extents_[level][dim] / (extents_[level + 1][dim] * spatial_[level][dim]);
  return bounds;
}

double Prefix::sharers(const Supply& supply) const {
  double sharers = 1;
  for (LevelId level = supply.parent; level < supply.child; ++level) {
    sharers *= product_over(space_.irrelevant(supply.tensor), spatial_[level]);
  }
  return sharers;
}

void Prefix::set_tile(const Stage& stage, const Cut& cut) {
  const LevelId level = stage.level;
  const Tiles& tiles = hierarchy_.tiles;
  stages_[level] = &stage;
  extents_[level] = cut.extents;
  for (LevelId outer = 0; outer < level; ++outer) spatial_[outer] = hierarchy_.fixed[outer];
  Flows& flows = flows_[level] = flows_[level + 1];
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if (const DimSet over = stage.staying.over[id]; over != 0) {
      const double spared = product_over(over, extents_[level + 1]) * product_over(over, spatial_[level]) /
                            product_over(over, cut.extents);
      for (LevelId child = level + 1; child <= stage.staying.since[id]; ++child) {
        flows[child][id] = {flows[child][id].plain * spared, flows[child][id].placed * spared};
      }
    }
    if (!has(space_.kept[level], id)) continue;
    const Supply& inner = hierarchy_.leaving(level, id);
    double share = 1 / sharers(inner);
    Flow& flow = flows[level][id];
    flow.placed = flow.plain = 1 / product_over(space_.irrelevant(id), cut.extents);
    for (const SlidingAxis& axis : tiles.sliding_axes(id)) {
      flow.placed *= tiles.values(axis, cut.extents) / product_over(axis.dims, cut.extents);
      double copies = 1;
      for (LevelId array = level; array < inner.child; ++array) copies *= product_over(axis.dims, spatial_[array]);
      if (copies == 1) continue;
      share *= tiles.group_values(axis, level, inner.child, extents_.data(), spatial_.data()) /
               (tiles.values(axis, extents_[inner.child]) * copies);
    }
    crossing_share_[inner.child][id] = share;
  }
}

Prefix::Sweep Prefix::sweep_of(const Supply& supply, const Stage& stage, const Cut& cut, DimSet open) const {
  const TensorId id = supply.tensor;
  for (LevelId level = supply.child - 1; supply.slides; --level) {
    const Stage& mover = level == stage.level ? stage : *stages_[level];
    const DimSet dims = mover.staying.slides[id];
    if (!mover.waits(supply)) break;
    if (has(mover.staying.through, id)) {
      if (level == stage.level) return {space_.sliding[id] & hierarchy_.movable};
      continue;
    }
    if (dims == 0) break;
    const Dim dim = first_of(dims);
    if (level == stage.level) return {dims, has(open, dim) ? 0 : cut.extents[dim]};
    const Count step = extents_[level + 1][dim] * spatial_[level][dim];
    return {dims, step, extents_[level][dim] / step};
  }
  return {};
}

// The least part of its words that a window still moves, in all the copies below `parent`. Whatever its step, each word
// that it ever covers moves once.
double Prefix::swept_share(const Supply& supply, LevelId parent, const Sweep& sweep, const Cut& cut) const {
  const Tiles& tiles = hierarchy_.tiles;
  double least = 1;
  for (const Dim dim : members(sweep.dims)) {
    const double steps = real(sweep.steps > 0 ? sweep.steps : cut.trips[dim]);
    if (steps == 1) continue;
    const SlidingAxis& axis = tiles.axis_of(supply.tensor, dim);
    const double whole = tiles.group_values(axis, parent, supply.child, extents_.data(), spatial_.data());
    const double swept =
        sweep.step > 0
            ? whole + ((steps - 1) * tiles.new_values(axis, parent, supply.child, extents_, spatial_, dim, sweep.step))
            : axis.least_swept(extents_[supply.child], product_between(spatial_, parent, supply.child, space_.dims),
                               dim, steps);
    least = std::min(least, std::max(whole, swept) / (steps * whole));
  }
  return least;
}

// `sweep` has one of the axis's dimensions, or none.
std::pair<double, bool> Prefix::axis_words(const SlidingAxis& axis, const Supply& supply, LevelId level, const Cut& cut,
                                           const Opening& opening, const Sweep& sweep) const {
  const bool goes_on = supply.parent < level;
  const Extents& copies_beyond = hierarchy_.outside[level].prospects[supply.tensor].copies;
  const bool side_by_side = supply.side_by_side && (sweep.dims == 0 || axis.closest_overlap_most(first_of(sweep.dims)));
  bool decided = true;
  bool spread = false;
  double groups = 1;
  const double least = axis.least_moved(side_by_side, [&](Dim dim) __attribute__((always_inline)) {
    double copies = 1;
    for (LevelId array = level; array < supply.child; ++array) copies *= real(spatial_[array][dim]);
    double fixed = 1;
    for (LevelId array = supply.parent; array < level; ++array) fixed *= real(hierarchy_.fixed[array][dim]);
    const double trips = real(cut.trips[dim]);
    double more =
        (has(opening.open & ~opening.left_out, dim) ? opening.pes : 1) * (goes_on ? real(copies_beyond[dim]) : 1);
    more = std::min(more, trips);
    decided = decided && more * fixed == 1;
    spread = spread || copies > 1;
    // The steps of a window share words as copies side by side do.
    if (has(sweep.dims, dim)) more = sweep.steps > 0 ? more * real(sweep.steps) : trips;
    const double extent = real(extents_[supply.child][dim]);
    const double outside = hierarchy_.cover(dim, level, cut) / extent;
    groups *= outside / copies;
    return SlidingAxis::Reach{extent, outside, copies * more * fixed};
  });
  const bool swept = sweep.dims != 0;
  const bool counted = swept ? (opening.left_out & axis.dims) == 0 : axis.terms.size() > 2 || (spread && !side_by_side);
  if (!decided || !counted) return {least, decided};
  const double words =
      groups * hierarchy_.tiles.group_values(axis, level, supply.child, extents_.data(), spatial_.data());
  if (!swept) return {words, true};
  return {std::max(sweep.step > 0 ? 0 : least, words * swept_share(supply, level, sweep, cut)), true};
}

std::pair<double, bool> Prefix::sliding_words(const Supply& supply, LevelId level, const Cut& cut,
                                              const Opening& opening, const Sweep& sweep) const {
  double words = 1;
  double swept = 1;
  bool all_decided = true;
  for (const SlidingAxis& axis : hierarchy_.tiles.sliding_axes(supply.tensor)) {
    const auto [whole, decided] = axis_words(axis, supply, level, cut, opening, {});
    for (const Dim dim : members(sweep.dims & axis.dims)) {
      const Sweep one{bit(dim), sweep.step, sweep.steps};
      swept = std::min(swept, axis_words(axis, supply, level, cut, opening, one).first / whole);
    }
    words *= whole;
    all_decided = all_decided && decided;
  }
  return {words * swept, all_decided};
}

std::pair<double, bool> Prefix::sliding_words(const Stage& stage, TensorId tensor, const Cut& cut,
                                              const Opening& opening) const {
  const Supply& supply = hierarchy_.leaving(stage.level, tensor);
  return sliding_words(supply, stage.level, cut, opening, sweep_of(supply, stage, cut, opening.open));
}

Prefix::Words Prefix::words_of(const Supply& supply, LevelId level, const Cut& cut, DimSet open, const Sweep& sweep,
                               Ledger& ledger) const {
  const TensorId id = supply.tensor;
  const Flow& flow = flows_[level + 1][supply.child][id];
  const auto share = [&](LevelId parent) { return sweep.dims == 0 ? 1 : swept_share(supply, parent, sweep, cut); };
  const double placed = flow.placed * share(supply.child);
  if (supply.parent > level) return {{placed, flow.placed * crossing_share_[supply.child][id] * share(supply.parent)}};
  double crossing = flow.plain / sharers(supply);
  bool decided = true;
  if (space_.sliding[id] != 0) {
    const double pes = open == 0 ? 1 : hierarchy_.arrays[level]->empty().potential.pes;
    std::tie(ledger.sliding_words[id], decided) = sliding_words(supply, level, cut, {open, pes}, sweep);
    crossing *= ledger.sliding_words[id];
    for (const Dim dim : members(space_.sliding[id])) {
      crossing /= hierarchy_.cover(dim, level, cut);
    }
  }
  return {{placed, crossing}, decided && open == 0 && hierarchy_.sharers_beyond(level, id) == 1};
}

void Prefix::count_copies(LevelId level, Ledger& ledger) const {
  PerLevel<double> copies{1};
  ledger.pes = 1;
  for (LevelId array = 0; array < space_.levels; ++array) {
    const double used =
        space_.request.arch.levels[array].has_array() ? product_over(space_.all_dims(), spatial_[array]) : 1;
    const bool ahead = array < level && hierarchy_.arrays[array];
    ledger.pes *= used;
    copies[array + 1] = copies[array] * (ahead ? hierarchy_.arrays[array]->empty().occupied : used);
  }
  for (std::size_t channel = 1; channel < hierarchy_.channels; ++channel) {
    ledger.pace.copies[channel] = copies[hierarchy_.problem.exact.limited[channel]];
  }
  if (!space_.systolic) return;
  const Tiles& tiles = hierarchy_.tiles;
  const LevelId holder = hierarchy_.problem.exact.holder;
  const TensorId stays = space_.systolic->stays;
  ledger.pace.fewest_held = holder > level ? tiles.words(stays, extents_[holder]) : 1;
  ledger.pace.most_held = holder > level ? ledger.pace.fewest_held : std::max(1.0, tiles.capacity(holder, stays));
}

void Prefix::price_link(const Supply& supply, const Stage& stage, const Cut& cut, DimSet open, Ledger& ledger) const {
  const TensorId id = supply.tensor;
  const double padded_macs = hierarchy_.macs * ledger.growth.macs;
  const Sweep sweep = sweep_of(supply, stage, cut, open);
  const bool waits = stage.waits(supply);
  // Only the number of the window's steps is open.
  const double trips = waits && open == 0 && sweep.step > 0 ? real(cut.trips[first_of(sweep.dims)]) : 1;
  const Moved<double> unswept =
      trips > 1 ? words_of(supply, stage.level, cut, open, {}, ledger).moved : Moved<double>{};
  const auto [moved, decided] = words_of(supply, stage.level, cut, open, sweep, ledger);
  const bool exact = decided && (sweep.dims == 0 || sweep.step > 0);
  for (std::size_t channel = 0; channel < hierarchy_.channels; ++channel) {
    Account& account = ledger.accounts[channel];
    const Rate rate = exact ? supply.rates[channel] : supply.rates[channel].safe();
    const auto cost_of = [&](const Moved<double>& words) {
      return (rate.placed * words.placed) + (decided ? rate.crossing * words.crossing : 0);
    };
    const double known = cost_of(moved);
    if (waits) {
      account.waiting[id] += known * padded_macs;
    } else {
      account.settled += known * hierarchy_.macs;
    }
    if (trips > 1) account.overlap[id] += (cost_of(unswept) - known) * padded_macs * trips / (trips - 1);
    if (!decided) account.shared[id] = rate.crossing * moved.crossing * padded_macs;
    account.refund += supply.refund[channel];
  }
}

void Prefix::price(const Stage& stage, const Cut& cut, DimSet open, Ledger& ledger) const {
  const LevelId level = stage.level;
  ledger.growth = hierarchy_.growth_of(cut, level);
  std::fill_n(ledger.accounts.begin(), hierarchy_.channels, Account{});
  ledger.accounts[0].settled = hierarchy_.macs * hierarchy_.problem.mac_pj;
  for (LevelId child = level + 1; child <= space_.levels; ++child) {
    for (const Supply& supply : hierarchy_.into[child]) price_link(supply, stage, cut, open, ledger);
  }
  count_copies(level, ledger);
  hierarchy_.problem.work += 20;
}

}  // namespace loopnest::inline search
