// The prices and bounds of a LoopTree. loop_tree.cpp walks it.
#include "search/bounds/loop_tree.hpp"

namespace loopnest::inline search {

LoopTree::Partial LoopTree::extended(Step step, Count bound, Count left) const {
  const Stage& stage = stages_[step.level];
  const Count trips = stage.trips[step.dim];
  Partial partial = stage.partials[step.dim];
  const double growth = bound * left == trips ? 1 : real(bound * left) / real(trips);
  partial.growth *= growth;
  if (bound > 1) {
    const GridAxis& axis = table_.grid().axes[step.dim];
    partial.cell += axis.offset(left) - axis.offset(trips);
  }
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if (has(space_.relevant[id], step.dim)) {
      partial.own_growth[id] *= growth;
      partial.moved |= bound > 1 ? bit(id) : 0;
    } else {
      partial.trips_outside[id] *= real(left);
    }
  }
  return partial;
}

// An open tile can at best stay put over all that is left of its irrelevant dimensions. Once this level moves it, the
// trips left for the levels outside reload it. Only one family of tensors can stay at all.
Cost LoopTree::bound_of(Step step, const Partial& partial) const {
  const Stage& stage = stages_[step.level];
  PerTensor<double> share{};
  for (TensorId id = 0; id < space_.tensors; ++id) {
    share[id] =
        partial.own_growth[id] * (has(partial.moved, id) ? partial.trips_outside[id] : 1) * stage.per_reload[id];
  }
  const double* outside = table_.least(step.level, step.dim + 1, partial.cell);
  PerChannel<double> totals{};
  for (std::size_t channel = 0; channel < tariff_->channels; ++channel) {
    const Ledger& ledger = stage.inside[channel];
    PerTensor<double> moving{};
    PerTensor<double> staying{};
    for (TensorId id = 0; id < max_tensors; ++id) {
      moving[id] = ledger.open[id] * partial.growth;
      staying[id] = ledger.open[id] * share[id];
    }
    totals[channel] = (ledger.settled * partial.growth) + with_best_family(space_, moving, staying) -
                      (ledger.refund * partial.own_growth[space_.output()]) + outside[channel] +
                      spread_.floors[step.level][channel];
  }
  return problem_.cost(totals, stage.cycles * partial.growth, instances_);
}

void LoopTree::price_tiles(LevelId level, double loads, Ledgers& ledgers, std::vector<const Link*>& guessed) const {
  std::fill_n(ledgers.begin(), tariff_->channels, Ledger{});
  for (const Link& link : tariff_->into[level]) {
    const TensorId id = link.tensor;
    const Feed& feed = feeds_[level][id];
    const double words = problem_.tiles.words(id, extents_[level]);
    double group = words * feed.distinct;
    const bool guess = feed.scattered_at && problem_.tiles.can_overlap(id, extents_[level], feed.copies);
    if (guess) {
      group = problem_.tiles.least_group_words(id, extents_[level], feed.copies);
      guessed.push_back(&link);
    } else if (feed.overlapping) {
      group = problem_.tiles.words(id, times(extents_[level], feed.copies, space_.dims));
    }
    const Moved moved = feed.moved(loads, words, group);
    const double size = id == space_.output() && level < space_.levels
                            ? words * product_over(space_.relevant[id], stages_[level].left) * feed.parts
                            : 0;
    for (std::size_t channel = 0; channel < tariff_->channels; ++channel) {
      const Price& price = link.prices[channel];
      ledgers[channel].open[id] = guess ? price.at_least(moved) : price.of(moved);
      ledgers[channel].refund += price.fresh * size;
    }
  }
}

// Replaces the lower bound of each link whose children's spacing is known on entering this level by its true price.
void LoopTree::settle_guesses(LevelId level) {
  Stage& stage = stages_[level];
  std::erase_if(stage.guessed, [&](const Link* link) {
    const TensorId id = link->tensor;
    const Feed& feed = feeds_[link->child][id];
    if (feed.scattered_at != level) return false;
    double loads = product_over(space_.all_dims(), stage.trips);
    bool open = link->child < space_.levels;
    for (LevelId inner = link->child - 1; inner > level; --inner) {
      loads *= product_over(space_.all_dims() & ~(open ? stages_[inner].stays[id] : 0), bounds_[inner]);
      open = open && !has(stages_[inner].partials[space_.dims].moved, id);
    }
    const Tiles& tiles = problem_.tiles;
    const double words = tiles.words(id, extents_[link->child]);
    const Moved guess = feed.moved(loads, words, tiles.least_group_words(id, extents_[link->child], feed.copies));
    const Moved truth =
        feed.moved(loads, words, tiles.group_words(id, link->parent, link->child, extents_, spread_.spatial));
    for (std::size_t channel = 0; channel < tariff_->channels; ++channel) {
      const Price& price = link->prices[channel];
      Ledger& ledger = stage.inside[channel];
      (open ? ledger.open[id] : ledger.settled) += price.of(truth) - price.at_least(guess);
    }
    problem_.work += 10;
    return true;
  });
}

// The ledgers that the next level out starts from.
void LoopTree::after_order(LevelId level, const PerTensor<DimSet>& stays, Ledgers& ledgers) const {
  const Stage& stage = stages_[level];
  const Partial& partial = stage.partials[space_.dims];
  PerTensor<double> share{};
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if (has(stage.open, id)) share[id] = partial.growth / product_over(stays[id], bounds_[level]);
  }
  for (std::size_t channel = 0; channel < tariff_->channels; ++channel) {
    const Ledger& inside = stage.inside[channel];
    Ledger& ledger = ledgers[channel] = stage.filling[channel];
    ledger.settled = inside.settled * partial.growth;
    ledger.refund += inside.refund * partial.own_growth[space_.output()];
    for (TensorId id = 0; id < space_.tensors; ++id) {
      (has(partial.moved, id) ? ledger.settled : ledger.open[id]) += inside.open[id] * share[id];
    }
  }
}

// The bound once a level is decided whole: its tiles are open too, and the table takes over from the next level out.
PerChannel<double> LoopTree::totals_after(LevelId level, const PerTensor<DimSet>& stays) const {
  const Stage& stage = stages_[level];
  const Partial& partial = stage.partials[space_.dims];
  PerTensor<double> share{};
  for (TensorId id = 0; id < space_.tensors; ++id) share[id] = 1 / partial.trips_outside[id];
  const LevelId next = std::max<LevelId>(level, 1) - 1;
  const double* outside = table_.least(next, 0, partial.cell);
  Ledgers ledgers;
  after_order(level, stays, ledgers);
  PerChannel<double> totals{};
  for (std::size_t channel = 0; channel < tariff_->channels; ++channel) {
    const Ledger& ledger = ledgers[channel];
    PerTensor<double> staying{};
    for (TensorId id = 0; id < max_tensors; ++id) staying[id] = ledger.open[id] * share[id];
    const auto surcharge = [&](TensorSet family) {
      if (channel > 0 || family == 0) return 0.0;
      return table_.price_of_staying(next, first_of(family), staying[first_of(family)], partial.cell);
    };
    totals[channel] = ledger.settled + with_best_family(space_, ledger.open, staying, surcharge) - ledger.refund +
                      outside[channel] + spread_.floors[next][channel];
  }
  return totals;
}

}  // namespace loopnest::inline search
