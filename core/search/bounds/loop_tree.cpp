#include "search/bounds/loop_tree.hpp"

#include <algorithm>

namespace loopnest::inline search {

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
  stage.inside[0].settled += stage.cycles * instances_[space_.levels] * mac_pj(space_.request.arch);
  problem_.work += 60;
  return enter(innermost);
}

LoopTree::Step LoopTree::enter(LevelId level) {
  Stage& stage = stages_[level];
  for (TensorId id = 0; id < space_.tensors; ++id)
    stage.per_reload[id] = 1 / product_over(space_.irrelevant(id), stage.trips);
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
  if (!spread_.exact || (space_.padded != 0 && !shrinking_is_free_)) return false;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if (has(space_.relevant[id], dim) ? has(space_.kept[level], id) : has(stages_[level].open, id)) return false;
    // Crossing a spatial loop of its own dimension changes how the children's windows overlap.
    if (has(space_.sliding[id], dim) && spread_.spatial[level - 1][dim] > 1) return false;
  }
  return true;
}

void LoopTree::list_choices(Step step, std::vector<Branch>& choices) {
  if (step.dim < space_.dims) {
    list_bounds(step, choices);
  } else {
    list_orders(step.level, choices);
  }
}

void LoopTree::list_bounds(Step step, std::vector<Branch>& choices) {
  const auto [level, dim] = step;
  const Stage& stage = stages_[level];
  Extents extents = extents_[level];
  for (Dim later = dim; later < space_.dims; ++later) {
    extents[later] = extents_[level + 1][later] * spread_.spatial[level][later];
  }
  const Count smallest = extents[dim];
  const double most = std::min(real(space_.largest_bound(level)), problem_.tiles.room_to_grow(level, extents, dim));
  const bool slides = std::ranges::any_of(space_.sliding, [&](DimSet dims) { return has(dims, step.dim); });
  space_.for_each_factor(dim, stage.trips[dim], [&](Count bound, Count left) {
    extents[dim] = smallest * bound;
    if (real(bound) > most || (slides && !problem_.tiles.fits(level, extents))) return false;
    choices.push_back({bound, bound_of(step, extended(step, bound, left))});
    return true;
  });
  problem_.work += static_cast<Count>((choices.size() + 1) * (3 + tariff_->channels));
}

void LoopTree::list_orders(LevelId level, std::vector<Branch>& choices) {
  Stage& stage = stages_[level];
  const Partial& partial = stage.partials[space_.dims];
  const double cycles = stage.cycles * partial.growth;
  problem_.work += 10;
  if (cycles * instances_[space_.levels] > real(max_macs) * (1 + 1e-12)) return;
  const DimSet loops = loops_of(bounds_[level], space_.dims);
  // Choosing any bound has checked the fit already.
  if (level > 0 && loops == 0 && !problem_.tiles.fits(level, extents_[level])) return;
  stage.still_guessed = stage.guessed;
  price_tiles(level, product_over(space_.all_dims(), stage.left), stage.filling, stage.still_guessed);
  // An order only changes what is settled, so one that settles more in every channel than another is of no use.
  const bool comparable = spread_.exact && stage.guessed.empty();
  const std::vector<OrderClass>& classes = problem_.orders.of(loops);
  listed_.clear();
  for (std::size_t index = 0; index < classes.size(); ++index) {
    const OrderClass& order = classes[index];
    if (spread_.exact && !order.maximal) continue;
    const PerChannel<double> totals = totals_after(level, order.stays);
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
    key = (key * 2 * static_cast<std::uint64_t>(space_.sizes[dim])) +
          static_cast<std::uint64_t>(extents_[level + 1][dim]);
  }
  return key;
}

std::optional<LoopTree::Step> LoopTree::take(Step step, Count value) {
  const auto [level, dim] = step;
  Stage& stage = stages_[level];
  if (dim < space_.dims) {
    bounds_[level][dim] = value;
    stage.left[dim] = trips_left(stage.trips[dim], value);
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

}  // namespace loopnest::inline search
