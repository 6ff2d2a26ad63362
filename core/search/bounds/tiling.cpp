#include "search/bounds/tiling.hpp"

#include "search/bounds/shares.hpp"

namespace loopnest::inline search {

Tile Tiling::start(const Cut& cut, DimSet open) const {
  const Extents& fixed = hierarchy_.fixed_outside[stage_.level];
  Tile tile{.cut = cut, .open = open};
  Tile::Figures& figures = tile.figures;
  figures.growth = ledger_.growth;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    const DimSet plain = space_.plain(id);
    const DimSet span = next_.span[id];
    const double in_tile = product_over(plain, cut.extents);
    figures.words[id] = in_tile * hierarchy_.tiles.least_sliding_words(id, cut.extents);
    figures.reloads[id] = product_over(space_.irrelevant(id) & ~span, cut.trips);
    figures.inside[id] = has(stage_.staying.through, id) ? next_.fewest_reloads[id] / product_over(span, cut.trips) : 1;
    if (!has(space_.kept[stage_.level], id)) continue;
    figures.own[id] = in_tile * product_over(plain, cut.trips) * product_over(plain | space_.irrelevant(id), fixed) *
                      figures.reloads[id] * next_.fewest_reloads[id];
    if (space_.sliding[id] != 0) slide(id, tile);
  }
  return tile;
}

// A dimension that is still open is taken whole, which leaves the least overlap between tiles. A window that slides
// along one shares no more than if there were a copy for each of its trips.
template <bool sweeps>
Moved<double> Tiling::axis_words(TensorId id, const SlidingAxis& axis, const Tile& tile, DimSet along) const {
  const DimSet swept = sweeps ? along : 0;
  const Prospect& prospect = hierarchy_.outside[stage_.level].prospects[id];
  const auto placed_reach = [&](Dim dim) {
    const double extent = real(tile.cut.extents[dim]);
    const double trips = real(tile.cut.trips[dim]);
    const double fixed = real(hierarchy_.fixed_outside[stage_.level][dim]);
    if (has(swept, dim)) return SlidingAxis::Reach{extent, trips * fixed, trips};
    return has(tile.open, dim) ? SlidingAxis::Reach{extent * trips, fixed} : SlidingAxis::Reach{extent, trips * fixed};
  };
  const auto crossing_reach = [&](Dim dim) {
    SlidingAxis::Reach reach = placed_reach(dim);
    const Count free = has(tile.open | swept, dim) ? 1 : std::min(prospect.copies[dim], tile.cut.trips[dim]);
    reach.copies *= real(prospect.supply->fixed_copies[dim] * free);
    return reach;
  };
  // An array between the tile and the loop that it slides over spaces its steps apart.
  const bool through = has(next_.staying.through, id);
  const bool unspaced = swept == 0 || axis.closest_overlap_most(first_of(swept));
  const bool alone = unspaced || (!through && !space_.request.arch.levels[next_.level].has_array());
  const double placed = axis.least_moved(alone, placed_reach);
  if (!sweeps && (axis.dims & prospect.spread) == 0) return {placed, placed};
  return {placed, axis.least_moved(prospect.supply->side_by_side && (unspaced || !through), crossing_reach)};
}

void Tiling::slide(TensorId id, Tile& tile) const {
  double& placed = tile.figures.sliding_placed[id] = 1;
  double& crossing = tile.figures.sliding_crossing[id] = 1;
  for (const SlidingAxis& axis : hierarchy_.tiles.sliding_axes(id)) {
    const Moved<double> whole = axis_words<false>(id, axis, tile, 0);
    placed *= whole.placed;
    crossing *= whole.crossing;
  }
  if (has(space_.slid[stage_.level], id)) sweep(id, tile);
}

// A window slides along one dimension only, so the best of those that it may.
void Tiling::sweep(TensorId id, Tile& tile) const {
  Moved<double> share{1, 1};
  const bool through = has(next_.staying.through, id);
  for (const Dim dim : members(through ? space_.sliding[id] & hierarchy_.movable : next_.staying.slides[id])) {
    const SlidingAxis& axis = hierarchy_.tiles.axis_of(id, dim);
    const Moved<double> whole = axis_words<false>(id, axis, tile, 0);
    const Moved<double> swept = axis_words<true>(id, axis, tile, bit(dim));
    share = {std::min(share.placed, swept.placed / whole.placed),
             std::min(share.crossing, swept.crossing / whole.crossing)};
  }
  tile.figures.sliding_placed[id] *= share.placed;
  tile.figures.sliding_crossing[id] *= share.crossing;
}

void Tiling::take(const Tile& from, Dim dim, Count factor, Count left, Tile& to) const {
  to.cut.extents[dim] = from.cut.extents[dim];
  to.cut.trips[dim] = from.cut.trips[dim];
  to.open = from.open;
  to.figures = from.figures;
  grow(to, dim, factor, left);
  settle(to, bit(dim));
}

void Tiling::settle(Tile& tile, DimSet grown) const {
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if ((space_.sliding[id] & grown) == 0) continue;
    tile.figures.words[id] = hierarchy_.tiles.least_words(id, tile.cut.extents);
    if (has(space_.kept[stage_.level], id)) slide(id, tile);
  }
}

void Tiling::grow(Tile& tile, Dim dim, Count factor, Count left) const {
  tile.open &= ~bit(dim);
  for (const TensorId id : members(stage_.sweeping)) {
    if (!has(stage_.staying.slides[id], dim)) continue;
    tile.figures.unswept[id] = (1 / real(factor)) - (1 / real(tile.cut.trips[dim]));
  }
  if (factor == 1) return;
  const Count trips = std::exchange(tile.cut.trips[dim], left);
  const double shrink = real(left) / real(trips);
  const double growth = padded_ == Padded::none || factor * left == trips ? 1 : real(factor) * shrink;
  const double inner_growth = padded_ == Padded::all ? growth : 1;
  tile.cut.extents[dim] *= factor;
  Tile::Figures& figures = tile.figures;
  figures.growth.macs *= growth;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if (has(space_.plain(id), dim)) {
      figures.growth.words[id] *= growth;
      figures.words[id] *= real(factor);
      figures.own[id] *= growth;
      figures.inside[id] *= inner_growth;
    } else if (!has(space_.sliding[id], dim)) {
      const bool stays_on = has(next_.span[id], dim);
      const double spared = stays_on ? 1 : shrink;
      figures.own[id] *= spared;
      figures.reloads[id] *= spared;
      figures.inside[id] *= !has(stage_.span[id], dim)        ? inner_growth
                            : has(stage_.staying.through, id) ? spared
                                                              : shrink;
    }
  }
}

bool Tiling::fits(const Tile& tile) const {
  for (const TensorId id : members(stage_.staying.through)) {
    if (tile.figures.words[id] > stage_.most_words[id]) return false;
  }
  return hierarchy_.tiles.fit_from(stage_.level, tile.figures.words);
}

void Tiling::look_at(const Cut& cut, DimSet open) {
  PerTensor<DimSet> dims{};
  TensorSet gaining = 0;
  int most_owned = -1;
  pair_ = 0;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    const DimSet inside = open & stage_.span[id] & ~(has(stage_.staying.through, id) ? next_.span[id] : 0);
    const DimSet own = has(space_.kept[stage_.level], id) ? open & space_.irrelevant(id) & ~next_.span[id] : 0;
    dims[id] = inside | own;
    Gain& gain = gains_[id] = {inside != 0, own != 0, product_over(dims[id], cut.trips)};
    if (gain.most == 1) continue;
    gain.growing = hierarchy_.tiles.growing_with(stage_.level, dims[id]);
    if (gain.growing == 0) continue;
    // A level's own tiles come from further away than those inside it, so they matter more.
    for (const TensorId other : members(gaining)) {
      const int owned = int{gain.own} + int{gains_[other].own};
      if ((dims[id] & dims[other]) != 0 || owned <= most_owned) continue;
      pair_ = bit(id) | bit(other);
      most_owned = owned;
    }
    gaining |= bit(id);
  }
}

// The most that the product v² of the pair's growths can be. The tiles that grow with both take v² times their words,
// and those that grow with one each, a and b words, take at least 2v√(ab).
double Tiling::paired_growth(const PerTensor<double>& rooms) const {
  const TensorSet one = gains_[first_of(pair_)].growing;
  const TensorSet other = gains_[first_of(pair_ & (pair_ - 1))].growing;
  const double both = sum_over(one & other, rooms);
  const double apart = std::sqrt(sum_over(one & ~other, rooms) * sum_over(other & ~one, rooms));
  const TensorSet rest = space_.kept[stage_.level] & ~(apart > 0 ? one | other : one & other);
  const double room = hierarchy_.tiles.capacity(stage_.level) - sum_over(rest, rooms);
  if (std::isinf(room)) return room;
  const double root = room / (apart + std::sqrt((apart * apart) + (both * room)));
  return std::max(1.0, root * root * (1 + 1e-12));
}

Tiling::Charge Tiling::charge_for(TensorId id, const Tile::Figures& figures, std::size_t channel) const {
  const Account& account = ledger_.accounts[channel];
  const Gain& gain = gains_[id];
  const Prospect& prospect = hierarchy_.outside[stage_.level].prospects[id];
  Charge charge{.firm = hierarchy_.passes[stage_.level - 1][channel][id] * (figures.growth.words[id] - 1),
                .shared = account.shared[id] * figures.inside[id],
                .shared_falls = gain.inside};
  (gain.inside ? charge.falling : charge.firm) +=
      (account.waiting[id] + (account.overlap[id] * figures.unswept[id])) * figures.inside[id];
  if (has(space_.kept[stage_.level], id)) {
    const Supply& supply = *prospect.supply;
    const Rate rate = supply.rates[channel].safe();
    (gain.own ? charge.falling : charge.firm) += rate.placed * figures.own[id] * figures.sliding_placed[id];
    charge.firm -= supply.refund[channel] * figures.growth.words[id];
    charge.shared = rate.crossing * figures.own[id] * figures.sliding_crossing[id] / supply.fixed_sharers;
    charge.shared_falls = gain.own;
  }
  if (prospect.sharers == 1) (charge.shared_falls ? charge.falling : charge.firm) += std::exchange(charge.shared, 0);
  return charge;
}

// Each tensor's reloads fall as the tile grows along its irrelevant dimensions. The words that cross fall further with
// the PEs that share them, so the two are bounded apart.
double Tiling::total_of(const Tile::Figures& figures, std::size_t channel, const PerTensor<double>& most,
                        double paired) const {
  const Outside& outside = hierarchy_.outside[stage_.level];
  const Account& account = ledger_.accounts[channel];
  double total = (account.settled * figures.growth.macs) - (account.refund * figures.growth.words[space_.output()]) -
                 next_.ranked_reloads[channel];
  Shares placed;
  Shares crossing;
  double head_start_of_pair = 1;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    const Charge charge = charge_for(id, figures, channel);
    total += charge.firm;
    if (has(pair_, id)) {
      placed.add(charge.falling, most[id]);
    } else {
      total += charge.falling / most[id];
    }
    if (charge.shared == 0) continue;
    const double growth = charge.shared_falls ? most[id] : 1;
    const double reloads = hierarchy_.sharers_beyond(stage_.level - 1, id) > 1 ? next_.fewest_reloads[id] : 1;
    const DimSet dims = space_.irrelevant(id) & hierarchy_.movable & ~(reloads > 1 ? 0 : next_.span[id]);
    const double most_share = std::min(growth * outside.prospects[id].sharers, figures.reloads[id] * reloads);
    crossing.add(charge.shared, most_share, dims, growth);
    if (has(pair_, id) && most_share > 1) head_start_of_pair *= growth;
  }
  return total + placed.least(paired) + crossing.least(outside.linked_pes, std::min(1.0, paired / head_start_of_pair));
}

void Tiling::add_up(const Tile& tile, std::size_t first, std::size_t end, PerChannel<double>& totals) const {
  const PerTensor<double>& words = tile.figures.words;
  PerTensor<double> most{1, 1, 1, 1};
  for (TensorId id = 0; id < space_.tensors; ++id) {
    const Gain& gain = gains_[id];
    if (gain.most > 1) most[id] = hierarchy_.tiles.room_to_grow(stage_.level, words, gain.growing, gain.most);
  }
  const double paired = pair_ == 0 ? 1 : paired_growth(hierarchy_.tiles.rooms(stage_.level, words));
  for (std::size_t channel = first; channel < end; ++channel)
    totals[channel] = total_of(tile.figures, channel, most, paired);
  hierarchy_.problem.work += 3 + (2 * static_cast<Count>(end - first));
}

void Tiling::estimate(const Tile& tile, Estimate& estimate) const {
  add_up(tile, 0, hierarchy_.channels, estimate.totals);
  for (std::size_t channel = 0; channel < hierarchy_.channels; ++channel) {
    estimate.totals[channel] += hierarchy_.problem.exact.constant[channel];
  }
  estimate.growth = tile.figures.growth;
  estimate.pace = ledger_.pace;
  estimate.pace.steps = hierarchy_.macs * estimate.growth.macs / (ledger_.pes * hierarchy_.outside[stage_.level].pes);
}

}  // namespace loopnest::inline search
