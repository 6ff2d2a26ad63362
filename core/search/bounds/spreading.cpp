#include "search/bounds/spreading.hpp"

#include "search/bounds/shares.hpp"

namespace loopnest::inline search {

Spread Spreading::start(const Cut& cut, Layouts::State* state, DimSet open) const {
  Spread spread{.cut = cut, .open = open, .state = state};
  Spread::Figures& figures = spread.figures;
  figures.growth = ledger_.growth;
  figures.unpaid_words = figures.sliding_words = ledger_.sliding_words;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    figures.shared[id] = figures.waiting[id] = 1 / product_over(stage_.span[id], cut.trips);
    figures.reloads[id] = product_over(stage_.span[id], cut.trips);
    figures.words[id] = hierarchy_.tiles.least_words(id, cut.extents);
    if ((open & stage_.paid_overlap[id]) != 0)
      figures.unpaid_words[id] = sliding_words(id, spread, stage_.paid_overlap[id]);
  }
  return spread;
}

double Spreading::sliding_words(TensorId id, const Spread& spread, DimSet left_out) const {
  hierarchy_.problem.work += 4;
  return prefix_
      .sliding_words(stage_, id, spread.cut, {spread.open, spread.state->potential.pes, spread.open & left_out})
      .first;
}

bool Spreading::take(const Spread& from, Dim dim, const Layouts::Option& option, Spread& to) const {
  const Count trips = from.cut.trips[dim];
  const Count left = trips_left(trips, option.factor);
  const double factor = real(option.factor);
  const double shrink = real(left) / real(trips);
  const double growth = option.factor * left == trips ? 1 : factor * shrink;
  to.cut.extents[dim] = from.cut.extents[dim] * option.factor;
  to.cut.trips[dim] = left;
  to.factors[dim] = option.factor;
  to.open = from.open & ~bit(dim);
  to.state = option.next;
  Spread::Figures& figures = to.figures = from.figures;
  figures.growth.macs *= growth;
  figures.pes *= factor;
  prefix_.set_factor(stage_.level, dim, option.factor);
  for (TensorId id = 0; id < space_.tensors; ++id) {
    figures.waiting[id] *= has(stage_.span[id], dim) ? factor : growth;
    if (has(space_.plain(id), dim)) {
      figures.growth.words[id] *= growth;
      figures.shared[id] *= growth;
      figures.words[id] *= factor;
    } else if (has(space_.sliding[id], dim)) {
      figures.words[id] = hierarchy_.tiles.least_words(id, to.cut.extents);
      figures.unpaid_words[id] = figures.sliding_words[id] = sliding_words(id, to, 0);
      if ((to.open & stage_.paid_overlap[id]) != 0)
        figures.unpaid_words[id] = sliding_words(id, to, stage_.paid_overlap[id]);
    } else {
      (has(stage_.span[id], dim) ? figures.reloads : figures.shared)[id] *= shrink;
    }
  }
  return hierarchy_.tiles.fit_from(stage_.level, figures.words);
}

void Spreading::look_at(const Spread& spread) {
  const Cut& cut = spread.cut;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    open_sharers_[id] = product_over(spread.open & space_.irrelevant(id) & ~stage_.span[id], cut.trips);
  }
  open_trips_ = product_over(spread.open, cut.trips);
  open_padding_ = 1;
  for (const Dim dim : members(spread.open & space_.padded)) {
    open_padding_ *= hierarchy_.cover(dim, stage_.level, cut) / real(space_.sizes[dim]);
  }
}

// A tensor that stays put gains nothing by more PEs: its words cross once a reload, however many hold them.
Spreading::Claims Spreading::claims_of(const Spread& spread, const Layouts::Potential& potential) const {
  const Spread::Figures& figures = spread.figures;
  const LevelId level = stage_.level;
  Claims claims;
  bool goes_on = false;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    Claim& claim = claims.by_tensor[id];
    claim.reloads = stage_.fewest_reloads[id];
    if (const TensorSet growing = stage_.growing[id]; growing != 0) {
      const double room = hierarchy_.tiles.room_to_grow(level, figures.words, growing, figures.reloads[id]);
      claim.reloads = std::max(claim.reloads, figures.reloads[id] / room);
    }
    claim.shared = figures.shared[id] * claim.reloads;
    claim.most = std::min(potential.sharers[id], open_sharers_[id]);
    claim.dims = spread.open & space_.irrelevant(id) & ~stage_.span[id];
    if (space_.sliding[id] != 0) {
      claim.shared *= figures.unpaid_words[id] / ledger_.sliding_words[id];
      claim.dims |= spread.open & stage_.paid_overlap[id];
      if ((spread.open & stage_.paid_overlap[id]) != 0)
        claim.most *= figures.unpaid_words[id] / figures.sliding_words[id];
    }
    if (const double beyond = hierarchy_.sharers_beyond(level, id); beyond > 1) {
      const double trips = product_over(space_.irrelevant(id) & ~stage_.span[id], spread.cut.trips);
      claim.most = std::min(claim.most * beyond, trips * claim.reloads);
      claim.dims = space_.irrelevant(id) & hierarchy_.movable;
      goes_on = true;
    }
  }
  claims.pes = std::min(potential.pes, open_trips_) * (goes_on ? hierarchy_.outside[level].linked_pes : 1);
  return claims;
}

// The PEs that are still free are split among the tensors as best suits each channel.
void Spreading::estimate(const Spread& spread, Estimate& estimate) const {
  static constexpr Layouts::Potential full;
  const Layouts::Potential& potential = spread.state == nullptr ? full : spread.state->potential;
  const Spread::Figures& figures = spread.figures;
  const LevelId level = stage_.level;
  const Claims claims = claims_of(spread, potential);
  for (std::size_t channel = 0; channel < hierarchy_.channels; ++channel) {
    const Account& account = ledger_.accounts[channel];
    double total = (account.settled * figures.growth.macs) - (account.refund * figures.growth.words[space_.output()]);
    Shares crossing;
    for (TensorId id = 0; id < space_.tensors; ++id) {
      const Claim& claim = claims.by_tensor[id];
      total += (((account.waiting[id] * figures.waiting[id]) - stage_.reload[channel][id]) * claim.reloads) +
               (hierarchy_.passes[level][channel][id] * (figures.growth.words[id] - 1));
      crossing.add(account.shared[id] * claim.shared, claim.most, claim.dims);
    }
    const double crossing_cost = crossing.least(claims.pes);
    if (channel == 0) estimate.crossing_pj = crossing_cost;
    estimate.totals[channel] = total + crossing_cost + hierarchy_.problem.exact.constant[channel];
    const bool inside = hierarchy_.problem.exact.limited[channel] > level;
    estimate.pace.copies[channel] =
        ledger_.pace.copies[channel] * (inside && spread.state != nullptr ? figures.pes * spread.state->occupied : 1);
  }
  estimate.growth = figures.growth;
  const double speedup = std::min({potential.pes, open_trips_, potential.speedup * open_padding_});
  estimate.pace.steps = least_steps(spread) / speedup;
  estimate.pace.fewest_held = ledger_.pace.fewest_held;
  estimate.pace.most_held = ledger_.pace.most_held;
  hierarchy_.problem.work += 3 + static_cast<Count>(hierarchy_.channels);
}

double Spreading::least_steps(const Spread& spread) const {
  return hierarchy_.macs * spread.figures.growth.macs /
         (ledger_.pes * spread.figures.pes * hierarchy_.outside[stage_.level].pes);
}

// If the one tensor that gains by the dimension costs x / s with a share s, another costs y s / PEs at least, and both
// may cost b, then s lies between the roots of y s² / PEs − b s + x. The factor is at most s, and at least s over what
// the later dimensions can add.
std::pair<double, double> Spreading::factor_range(const Spread& spread, Dim dim, double most_pj) const {
  if (!(most_pj < HUGE_VAL)) return {1, HUGE_VAL};
  const Claims claims = claims_of(spread, spread.state->potential);
  PerTensor<double> costs{};
  TensorSet gaining = 0;
  DimSet taken = bit(dim);
  for (TensorId id = 0; id < space_.tensors; ++id) {
    const Claim& claim = claims.by_tensor[id];
    costs[id] = ledger_.accounts[0].shared[id] * claim.shared;
    most_pj -= costs[id] / claim.most;
    if (has(claim.dims, dim)) gaining |= bit(id);
  }
  const auto at_best = [&](TensorId id) { return costs[id] / claims.by_tensor[id].most; };
  const bool one_gains = std::has_single_bit(gaining);
  const double x = one_gains ? costs[first_of(gaining)] : 0;
  if (one_gains) {
    most_pj += at_best(first_of(gaining));
    taken = claims.by_tensor[first_of(gaining)].dims;
  }
  double y = 0;
  double spared = 0;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    const Claim& claim = claims.by_tensor[id];
    if ((claim.dims & taken) != 0 || claim.most == 1 || costs[id] <= y) continue;
    y = costs[id];
    spared = at_best(id);
  }
  const double b = (most_pj + spared) * (1 + 1e-9);
  const double sum = b + std::sqrt(std::max(0.0, (b * b) - (4 * x * y / claims.pes)));
  if (!(sum > 0)) return {1, HUGE_VAL};
  const double most = y > 0 ? sum * claims.pes / (2 * y) : HUGE_VAL;
  if (!one_gains || hierarchy_.sharers_beyond(stage_.level, first_of(gaining)) > 1) return {1, most};
  const TensorId id = first_of(gaining);
  const double later = product_over(taken & space_.irrelevant(id) & ~bit(dim), spread.cut.trips) *
                       (spread.figures.unpaid_words[id] / spread.figures.sliding_words[id]);
  return {2 * x / (sum * later), most};
}

}  // namespace loopnest::inline search
