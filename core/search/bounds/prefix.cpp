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

std::pair<double, bool> Prefix::sliding_words(LevelId level, TensorId tensor, const Cut& cut, DimSet open,
                                              double pes) const {
  const Supply& supply = hierarchy_.leaving(level, tensor);
  const bool goes_on = supply.parent < level;
  double words = 1;
  bool all_exact = true;
  for (const SlidingAxis& axis : hierarchy_.tiles.sliding_axes(tensor)) {
    bool decided = true;
    bool spread = false;
    double groups = 1;
    const double least = axis.least_moved(supply.side_by_side, [&](Dim dim) {
      double copies = 1;
      for (LevelId array = level; array < supply.child; ++array) copies *= real(spatial_[array][dim]);
      double more =
          (has(open, dim) ? pes : 1) * (goes_on ? real(hierarchy_.outside[level].prospects[tensor].copies[dim]) : 1);
      more = std::min(more, real(cut.trips[dim]));
      for (LevelId array = supply.parent; array < level; ++array) more *= real(hierarchy_.fixed[array][dim]);
      decided = decided && more == 1;
      spread = spread || copies > 1;
      const double extent = real(extents_[supply.child][dim]);
      const double outside = hierarchy_.cover(dim, level, cut) / extent;
      groups *= outside / copies;
      return SlidingAxis::Reach{extent, outside, copies * more};
    });
    const bool counted = decided && (axis.terms.size() > 2 || (spread && !supply.side_by_side));
    words *= counted
                 ? groups * hierarchy_.tiles.group_values(axis, level, supply.child, extents_.data(), spatial_.data())
                 : least;
    all_exact = all_exact && decided;
  }
  return {words, all_exact};
}

// For each MAC, and whether that is exact or only a bound.
std::pair<double, bool> Prefix::crossing_words(const Supply& supply, LevelId level, const Cut& cut, DimSet open,
                                               Ledger& ledger) const {
  const TensorId id = supply.tensor;
  const Flow& flow = flows_[level + 1][supply.child][id];
  if (supply.parent > level) return {flow.placed * crossing_share_[supply.child][id], true};
  double words = flow.plain / sharers(supply);
  bool exact = true;
  if (space_.sliding[id] != 0) {
    const double pes = open == 0 ? 1 : hierarchy_.arrays[level]->empty().potential.pes;
    std::tie(ledger.sliding_words[id], exact) = sliding_words(level, id, cut, open, pes);
    words *= ledger.sliding_words[id];
    for (DimSet dims = space_.sliding[id]; dims != 0; dims &= dims - 1) {
      words /= hierarchy_.cover(first_of(dims), level, cut);
    }
  }
  return {words, exact && open == 0 && hierarchy_.sharers_beyond(level, id) == 1};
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
    ledger.copies[channel] = copies[hierarchy_.problem.exact.limited[channel]];
  }
}

void Prefix::price(const Stage& stage, const Cut& cut, DimSet open, Ledger& ledger) const {
  const LevelId level = stage.level;
  ledger.growth = hierarchy_.growth_of(cut, level);
  std::fill_n(ledger.accounts.begin(), hierarchy_.channels, Account{});
  const double macs = hierarchy_.macs;
  const double padded_macs = macs * ledger.growth.macs;
  ledger.accounts[0].settled = macs * mac_pj(space_.request.arch);
  for (LevelId child = level + 1; child <= space_.levels; ++child) {
    for (const Supply& supply : hierarchy_.into[child]) {
      const TensorId id = supply.tensor;
      const double placed = flows_[level + 1][child][id].placed;
      const auto [crossing, exact] = crossing_words(supply, level, cut, open, ledger);
      for (std::size_t channel = 0; channel < hierarchy_.channels; ++channel) {
        Account& account = ledger.accounts[channel];
        const Rate rate = exact ? supply.rates[channel] : supply.rates[channel].safe();
        const double known = (rate.placed * placed) + (exact ? rate.crossing * crossing : 0);
        if (stage.waits(supply)) {
          account.waiting[id] += known * padded_macs;
        } else {
          account.settled += known * macs;
        }
        if (!exact) account.shared[id] = rate.crossing * crossing * padded_macs;
        account.refund += supply.refund[channel];
      }
    }
  }
  count_copies(level, ledger);
  hierarchy_.problem.work += 20;
}

}  // namespace loopnest::inline search
