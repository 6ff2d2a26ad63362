#include "search/loop_tree.hpp"

#include <algorithm>

namespace loopnest {

LoopTree::Step LoopTree::start(const Spread& spread) {
  spread_ = spread;
  tariff_ = spread.exact ? &problem_.exact : &problem_.lenient;
  visited_.forget_all();
  shrinking_is_free_ = true;
  instances_[0] = 1;
  for (LevelId level = 1; level <= space_.levels; ++level) {
    instances_[level] = instances_[level - 1] * product_over(space_.all_dims(), spread.spatial[level - 1]);
    for (const Link& link : tariff_->into[level]) {
      const Feed& feed = feeds_[level][link.tensor] = Feed(space_, link, spread.spatial);
      if (feed.overlapping && (feed.scattered_at || link.prices[0].hop > link.prices[0].crossing)) {
        shrinking_is_free_ = false;
      }
    }
  }
  const LevelId innermost = space_.levels - 1;
  Stage& stage = stages_[innermost];
  stage.trips = spread.trips;
  stage.cycles = product_over(space_.all_dims(), spread.trips);
  stage.partials[0].cell = table_.grid().cell(spread.trips);
  stage.open = 0;
  stage.guessed.clear();
  price_tiles(space_.levels, stage.cycles, stage.inside, stage.guessed);
  for (Ledger& ledger : stage.inside) {  // the MAC unit holds nothing
    for (double& open : ledger.open) ledger.settled += std::exchange(open, 0);
  }
  stage.inside[0].settled += stage.cycles * instances_[space_.levels] * space_.request.arch.mac_pj;
  problem_.work += 60;
  return enter(innermost);
}

LoopTree::Step LoopTree::enter(LevelId level) {
  Stage& stage = stages_[level];
  for (TensorId id = 0; id < space_.tensors; ++id) stage.reloads[id] = product_over(space_.irrelevant(id), stage.trips);
  stage.left = stage.trips;
  if (level > 0) return next_step(level, 0);
  // The outermost level takes all that is left.
  bounds_[0] = stage.trips;
  stage.left = unit_extents;
  stage.partials[space_.dims] = {};
  return {0, space_.dims};
}

// Passes over the dimensions that leave no choice.
LoopTree::Step LoopTree::next_step(LevelId level, Dim dim) {
  Stage& stage = stages_[level];
  for (; dim < space_.dims && (stage.trips[dim] == 1 || better_further_out({level, dim})); ++dim) {
    bounds_[level][dim] = 1;
    stage.left[dim] = stage.trips[dim];
    extents_[level][dim] = extents_[level + 1][dim] * spread_.spatial[level][dim];
    stage.partials[dim + 1] = extended({level, dim}, 1, stage.trips[dim]);
  }
  return {level, dim};
}

// A loop that indexes none of a level's tensors, and that no tile inside could stay put over, does no good at that
// level. Made the innermost loop of the next level out, it leaves every tile the same size and no load is added.
bool LoopTree::better_further_out(Step step) const {
  const auto [level, dim] = step;
  if (!spread_.exact || (space_.request.options.padding && !shrinking_is_free_)) return false;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if (has(space_.relevant[id], dim) ? has(space_.kept[level], id) : has(stages_[level].open, id)) return false;
    // Crossing a spatial loop of its own dimension changes how the children's windows overlap.
    if (has(space_.sliding[id], dim) && spread_.spatial[level - 1][dim] > 1) return false;
  }
  return true;
}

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
    share[id] = partial.own_growth[id] * (has(partial.moved, id) ? partial.trips_outside[id] : 1) / stage.reloads[id];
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

void LoopTree::list_choices(Step step, std::vector<Choice>& choices) {
  if (step.dim < space_.dims) {
    list_bounds(step, choices);
  } else {
    list_orders(step.level, choices);
  }
}

void LoopTree::list_bounds(Step step, std::vector<Choice>& choices) {
  const auto [level, dim] = step;
  const Stage& stage = stages_[level];
  Extents extents = extents_[level];
  for (Dim later = dim; later < space_.dims; ++later) {
    extents[later] = extents_[level + 1][later] * spread_.spatial[level][later];
  }
  const Count smallest = extents[dim];
  const Count cap = level + 1 == space_.levels ? space_.request.options.max_rf_factor.value_or(max_size) : max_size;
  space_.for_each_factor(dim, stage.trips[dim], [&](Count bound, Count left) {
    extents[dim] = smallest * bound;
    if (bound > cap || !problem_.tiles.fits(level, extents)) return false;
    choices.push_back({bound, bound_of(step, extended(step, bound, left))});
    return true;
  });
  problem_.work += static_cast<Count>((choices.size() + 1) * (3 + tariff_->channels));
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
    const double placed = loads * words * instances_[level];
    const double crossing = loads * group * feed.parents;
    const double size = id == space_.output() && level < space_.levels
                            ? words * product_over(space_.relevant[id], stages_[level].left) * feed.parts
                            : 0;
    for (std::size_t channel = 0; channel < tariff_->channels; ++channel) {
      const Price& price = link.prices[channel];
      ledgers[channel].open[id] = guess ? price.at_least(placed, crossing) : price.of(placed, crossing);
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
    const double placed = loads * tiles.words(id, extents_[link->child]) * instances_[link->child];
    const double guess = loads * feed.parents * tiles.least_group_words(id, extents_[link->child], feed.copies);
    const double truth =
        loads * feed.parents * tiles.group_words(id, link->parent, link->child, extents_, spread_.spatial);
    for (std::size_t channel = 0; channel < tariff_->channels; ++channel) {
      const Price& price = link->prices[channel];
      Ledger& ledger = stage.inside[channel];
      (open ? ledger.open[id] : ledger.settled) += price.of(placed, truth) - price.at_least(placed, guess);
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
  for (TensorId id = 0; id < space_.tensors; ++id) share[id] = partial.growth / product_over(stays[id], bounds_[level]);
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

void LoopTree::list_orders(LevelId level, std::vector<Choice>& choices) {
  Stage& stage = stages_[level];
  const Partial& partial = stage.partials[space_.dims];
  const double cycles = stage.cycles * partial.growth;
  problem_.work += 10;
  if (cycles * instances_[space_.levels] > real(max_macs) * (1 + 1e-12)) return;
  if (level > 0 && !problem_.tiles.fits(level, extents_[level])) return;
  stage.still_guessed = stage.guessed;
  price_tiles(level, product_over(space_.all_dims(), stage.left), stage.filling, stage.still_guessed);
  PerTensor<double> share{};
  for (TensorId id = 0; id < space_.tensors; ++id) share[id] = 1 / product_over(space_.irrelevant(id), stage.left);
  const LevelId next = std::max<LevelId>(level, 1) - 1;
  const double* outside = table_.least(next, 0, partial.cell);
  // An order only changes what is settled, so one that settles more in every channel than another is of no use.
  const bool comparable = spread_.exact && stage.guessed.empty();
  const std::vector<OrderClass>& classes = problem_.orders.of(loops_of(bounds_[level], space_.dims));
  listed_.clear();
  for (std::size_t index = 0; index < classes.size(); ++index) {
    const OrderClass& order = classes[index];
    if (spread_.exact && !order.maximal) continue;
    Ledgers ledgers;
    after_order(level, order.stays, ledgers);
    PerChannel<double> totals{};
    for (std::size_t channel = 0; channel < tariff_->channels; ++channel) {
      const Ledger& ledger = ledgers[channel];
      PerTensor<double> staying{};
      for (TensorId id = 0; id < max_tensors; ++id) staying[id] = ledger.open[id] * share[id];
      totals[channel] = ledger.settled + with_best_family(space_, ledger.open, staying) - ledger.refund +
                        outside[channel] + spread_.floors[next][channel];
    }
    problem_.work += static_cast<Count>(3 + tariff_->channels);
    const auto no_more = [&](const PerChannel<double>& a, const PerChannel<double>& b) {
      return comparable && std::ranges::equal(a, b, std::less_equal{});
    };
    if (std::ranges::any_of(listed_, [&](const auto& other) { return no_more(other, totals); })) continue;
    for (std::size_t i = listed_.size(); i-- > 0;) {
      if (!no_more(totals, listed_[i])) continue;
      listed_.erase(listed_.begin() + static_cast<std::ptrdiff_t>(i));
      choices.erase(choices.begin() + static_cast<std::ptrdiff_t>(i));
    }
    listed_.push_back(totals);
    choices.push_back({static_cast<Count>(index), problem_.cost(totals, cycles, instances_)});
    if (stage.open == 0) break;  // no tile waits on this order
  }
}

// The temporal extents inside a level, as one number. Each is below twice its dimension's size, so 60 bits hold them.
std::uint64_t LoopTree::tile_key(LevelId level) const {
  std::uint64_t key = 0;
  for (Dim dim = 0; dim < space_.dims; ++dim) {
    key = (key * 2 * static_cast<std::uint64_t>(space_.request.workload.dims[dim].size)) +
          static_cast<std::uint64_t>(extents_[level + 1][dim]);
  }
  return key;
}

std::optional<LoopTree::Step> LoopTree::take(Step step, Count value) {
  const auto [level, dim] = step;
  Stage& stage = stages_[level];
  if (dim < space_.dims) {
    bounds_[level][dim] = value;
    stage.left[dim] = ceil_div(stage.trips[dim], value);
    extents_[level][dim] = extents_[level + 1][dim] * spread_.spatial[level][dim] * value;
    stage.partials[dim + 1] = extended(step, value, stage.left[dim]);
    return next_step(level, dim + 1);
  }
  const Partial& partial = stage.partials[space_.dims];
  stage.stays = problem_.orders.of(loops_of(bounds_[level], space_.dims))[static_cast<std::size_t>(value)].stays;
  Stage& next = stages_[level - 1];
  after_order(level, stage.stays, next.inside);
  next.trips = stage.left;
  next.cycles = stage.cycles * partial.growth;
  next.open = (stage.open & ~partial.moved) | space_.kept[level];
  next.guessed = stage.still_guessed;
  next.partials[0].cell = partial.cell;
  settle_guesses(level - 1);
  problem_.work += 8;
  const bool may_repeat = level > 1 && level + 1 < space_.levels && spread_.exact && next.guessed.empty();
  if (may_repeat && visited_.dominated(level, tile_key(level - 1), next.inside)) return std::nullopt;
  return enter(level - 1);
}

Mapping LoopTree::completed(Mapping spatial_loops, Count value) {
  stages_[0].stays = problem_.orders.of(loops_of(bounds_[0], space_.dims))[static_cast<std::size_t>(value)].stays;
  for (LevelId level = 0; level < space_.levels; ++level) {
    spatial_loops[level].loops = level + 1 < space_.levels
                                     ? problem_.orders.ordered_loops(bounds_[level], stages_[level].stays)
                                     : plain_loops(bounds_[level], space_.dims);
  }
  return spatial_loops;
}

}  // namespace loopnest
