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
      figures.unpaid_words[id] = sliding_words(id, spread, open & ~stage_.paid_overlap[id]);
  }
  return spread;
}

double Spreading::sliding_words(TensorId id, const Spread& spread, DimSet open) const {
  hierarchy_.problem.work += 4;
  return prefix_.sliding_words(stage_.level, id, spread.cut, open, spread.state->potential.pes).first;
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
      figures.unpaid_words[id] = figures.sliding_words[id] = sliding_words(id, to, to.open);
      if ((to.open & stage_.paid_overlap[id]) != 0)
        figures.unpaid_words[id] = sliding_words(id, to, to.open & ~stage_.paid_overlap[id]);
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
  for (DimSet dims = spread.open & space_.padded; dims != 0; dims &= dims - 1) {
    const Dim dim = first_of(dims);
    open_padding_ *= hierarchy_.cover(dim, stage_.level, cut) / real(space_.sizes[dim]);
  }
}

// The PEs that are still free are split among the tensors as best suits each channel. A tensor that stays put gains
// nothing by them: its words cross once a reload, however many PEs hold them.
void Spreading::estimate(const Spread& spread, Estimate& estimate) const {
  static constexpr Layouts::Potential full;
  const Layouts::Potential& potential = spread.state == nullptr ? full : spread.state->potential;
  const Spread::Figures& figures = spread.figures;
  const LevelId level = stage_.level;
  const Outside& outside = hierarchy_.outside[level];
  const double pes = std::min(potential.pes, open_trips_);
  PerTensor<double> reloads{1, 1, 1, 1};
  PerTensor<double> most_sharers{};
  PerTensor<double> shared{};
  PerTensor<DimSet> dims{};
  bool goes_on = false;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if (const TensorSet growing = stage_.growing[id]; growing != 0) {
      const double room = hierarchy_.tiles.room_to_grow(level, figures.words, growing, figures.reloads[id]);
      reloads[id] = figures.reloads[id] / room;
    }
    reloads[id] = std::max(reloads[id], stage_.fewest_reloads[id]);
    most_sharers[id] = std::min(potential.sharers[id], open_sharers_[id]);
    dims[id] = spread.open & space_.irrelevant(id) & ~stage_.span[id];
    shared[id] = figures.shared[id] * reloads[id];
    if (space_.sliding[id] != 0) {
      shared[id] *= figures.unpaid_words[id] / ledger_.sliding_words[id];
      most_sharers[id] *= figures.unpaid_words[id] / figures.sliding_words[id];
      dims[id] |= spread.open & stage_.paid_overlap[id];
    }
    if (const double beyond = hierarchy_.sharers_beyond(level, id); beyond > 1) {
      const double trips = product_over(space_.irrelevant(id) & ~stage_.span[id], spread.cut.trips);
      most_sharers[id] = std::min(most_sharers[id] * beyond, trips * reloads[id]);
      dims[id] = space_.irrelevant(id) & hierarchy_.movable;
      goes_on = true;
    }
  }
  for (std::size_t channel = 0; channel < hierarchy_.channels; ++channel) {
    const Account& account = ledger_.accounts[channel];
    double total = (account.settled * figures.growth.macs) - (account.refund * figures.growth.words[space_.output()]);
    Shares crossing;
    for (TensorId id = 0; id < space_.tensors; ++id) {
      total += (((account.waiting[id] * figures.waiting[id]) - stage_.reload[channel][id]) * reloads[id]) +
               (hierarchy_.passes[level][channel][id] * (figures.growth.words[id] - 1));
      crossing.add(account.shared[id] * shared[id], most_sharers[id], dims[id]);
    }
    estimate.totals[channel] = total + crossing.least(goes_on ? pes * outside.linked_pes : pes);
    const bool inside = hierarchy_.problem.exact.limited[channel] > level;
    estimate.copies[channel] = ledger_.copies[channel] * (inside ? figures.pes * potential.pes : 1);
  }
  estimate.growth = figures.growth;
  const double speedup = std::min(pes, potential.speedup * open_padding_);
  estimate.compute_cycles = hierarchy_.macs * figures.growth.macs / (ledger_.pes * figures.pes * speedup * outside.pes);
  hierarchy_.problem.work += 2 + static_cast<Count>(hierarchy_.channels);
}

}  // namespace loopnest::inline search
