#include "search/census/order_batch.hpp"

#include <algorithm>
#include <bitset>
#include <utility>

namespace loopnest::inline search {

OrderBatch::OrderBatch(Problem& problem, const Factors& spatial, const Extents& trips, std::size_t channel)
    : problem_(problem),
      space_(problem.space),
      channel_(channel),
      spatial_(spatial),
      cycles_(product_over(space_.all_dims(), trips)),
      per_mac_(1 / real(space_.request.workload.macs())),
      levels_(space_.levels) {
  const Extents sizes = times(trips, product_between(spatial, 0, space_.levels, space_.dims), space_.dims);
  if (channel == 0) constant_ = product_over(space_.all_dims(), sizes) * problem.mac_pj;
  const bool counts_passes = channel > 0 && channel == problem.exact.systolic_channel;
  for (LevelId level = 0; level < space_.levels && !counts_passes; ++level) {
    if (space_.slid_inside(level) != 0) levels_[level].kept.resize(space_.tensors);
  }
  for (const std::vector<Link>& links : problem.exact.into) {
    for (const Link& link : links) {
      feeds_[link.child][link.tensor] = Feed(space_, link, spatial);
      constant_ -= link.prices[channel].fresh * product_over(space_.relevant[link.tensor], sizes);
    }
  }
  for (const Link& link : problem.exact.into[space_.levels]) {
    if (feeds_[link.child][link.tensor].scattered_at) {
      spaced_by_tiles_.push_back(&link);
    } else {
      constant_ += link_energy(link, cycles_);
    }
  }
}

double OrderBatch::link_energy(const Link& link, double loads) const {
  const Feed& feed = feeds_[link.child][link.tensor];
  const double words = problem_.tiles.words(link.tensor, extents_[link.child]);
  double group = words * feed.distinct;
  if (feed.scattered_at) {
    group = problem_.tiles.group_words(link.tensor, link.parent, link.child, extents_, spatial_);
  } else if (feed.overlapping) {
    group = problem_.tiles.words(link.tensor, times(extents_[link.child], feed.copies, space_.dims));
  }
  return loads * link.prices[channel_].of(feed.moved(1, words, group));
}

// What one step of a window spares, against loading it whole.
double OrderBatch::overlap_energy(const Link& link, Dim dim, Count step) const {
  const Tiles& tiles = problem_.tiles;
  const SlidingAxis& axis = tiles.axis_of(link.tensor, dim);
  const auto kept_below = [&](LevelId parent) {
    const double fresh = tiles.new_values(axis, parent, link.child, extents_, spatial_, dim, step);
    const double whole = tiles.group_values(axis, parent, link.child, extents_.data(), spatial_.data());
    return tiles.group_words(link.tensor, parent, link.child, extents_, spatial_) * (whole - fresh) / whole;
  };
  return link.prices[channel_].of(
      feeds_[link.child][link.tensor].moved(1, kept_below(link.child), kept_below(link.parent)));
}

void OrderBatch::set_overlaps(std::size_t lane, const Factors& bounds) {
  for (LevelLanes& level : levels_) {
    for (PerDim<Lanes>& by_dim : level.kept) {
      for (Dim dim = 0; dim < space_.dims; ++dim) by_dim[dim][lane] = 0;
    }
  }
  for (LevelId child = 1; child < space_.levels; ++child) {
    for (const Link& link : problem_.exact.into[child]) {
      const TensorId id = link.tensor;
      if (!has(space_.slid[child], id)) continue;
      LevelId mover = child - 1;
      while (mover > 0 && (loops_of(bounds[mover], space_.dims) & space_.relevant[id]) == 0) --mover;
      const double loads = product_over(space_.all_dims(), product_between(bounds, 0, mover + 1, space_.dims));
      for (const Dim dim : members(space_.sliding[id] & loops_of(bounds[mover], space_.dims))) {
        const double further_steps = loads * (1 - (1 / real(bounds[mover][dim])));
        const Count step = extents_[mover + 1][dim] * spatial_[mover][dim];
        levels_[mover].kept[id][dim][lane] += further_steps * overlap_energy(link, dim, step) * per_mac_;
      }
    }
  }
}

void OrderBatch::set(std::size_t lane, const Factors& bounds) {
  // Blockings come with their inner tiles in runs, so most keep the price of those.
  LevelId changed = 0;
  for (LevelId level = space_.levels; level-- > 1;) {
    for (Dim dim = 0; dim < space_.dims; ++dim) {
      const Count extent = extents_[level + 1][dim] * spatial_[level][dim] * bounds[level][dim];
      if (std::exchange(extents_[level][dim], extent) != extent) changed = std::max(changed, level);
    }
  }
  if (std::exchange(first_, false)) changed = space_.levels;
  double fixed = constant_;
  for (const Link* link : spaced_by_tiles_) fixed += link_energy(*link, cycles_);
  PerTensor<double> open{};
  double loads = cycles_;
  for (LevelId level = space_.levels; level-- > 0;) {
    LevelLanes& lanes_here = levels_[level];
    DimSet loops = 0;
    double trips = 1;
    for (Dim dim = 0; dim < space_.dims; ++dim) {
      loops |= bounds[level][dim] > 1 ? bit(dim) : 0;
      trips *= lanes_here.bounds[dim][lane] = real(bounds[level][dim]);
    }
    const double per_trip = 1 / trips;
    if (level + 1 < space_.levels) {
      lanes_here.loops[lane] = loops;
      lanes_here.classes[lane] = &problem_.orders.of(level, loops);
      for (TensorId id = 0; id < space_.tensors; ++id) {
        const bool moves = (loops & space_.relevant[id]) != 0;
        lanes_here.moved[id][lane] = moves ? open[id] * per_mac_ : 0;
        open[id] = moves ? 0 : open[id] * per_trip;
      }
    }
    loads *= per_trip;
    for (const Link& link : problem_.exact.into[level]) {
      double& price = load_prices_[level][link.tensor];
      if (level <= changed || feeds_[level][link.tensor].scattered_at) price = link_energy(link, 1);
      open[link.tensor] += loads * price;
    }
  }
  fixed_[lane] = (fixed + open[0] + open[1] + open[2] + open[3]) * per_mac_;
  if (!levels_[0].kept.empty()) set_overlaps(lane, bounds);
}

// Every loop here runs across the lanes, and is vectorised.
void OrderBatch::score_class(LevelLanes& level, std::size_t id) const {
  const OrderEffect& effect = problem_.orders.effect(id);
  Lanes energy{};
  for (TensorId tensor = 0; tensor < space_.tensors; ++tensor) {
    Lanes part = level.moved[tensor];
    if (effect.slides[tensor] != 0 && !level.kept.empty()) {
      const Lanes& kept = level.kept[tensor][first_of(effect.slides[tensor])];
      for (std::size_t lane = 0; lane < lanes; ++lane) part[lane] -= kept[lane];
    }
    for (const Dim dim : members(effect.stays[tensor])) {
      const Lanes& per_trip = level.per_trip[dim];
      for (std::size_t lane = 0; lane < lanes; ++lane) part[lane] *= per_trip[lane];
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) energy[lane] += part[lane];
  }
  level.energy[id] = energy;
  problem_.work += 10;
}

void OrderBatch::score(std::size_t used) {
  for (LevelId id = 0; id + 1 < space_.levels; ++id) {
    LevelLanes& level = levels_[id];
    for (Dim dim = 0; dim < space_.dims; ++dim) {
      for (std::size_t lane = 0; lane < lanes; ++lane) level.per_trip[dim][lane] = 1 / level.bounds[dim][lane];
    }
    level.energy.resize(problem_.orders.ids());
    scored_.assign(problem_.orders.ids(), false);
    std::bitset<bit(max_dims)> seen;
    for (std::size_t lane = 0; lane < used; ++lane) {
      if (seen[level.loops[lane]]) continue;
      seen[level.loops[lane]] = true;
      for (const OrderClass& order : *level.classes[lane]) {
        if (!scored_[order.id]) score_class(level, order.id);
        scored_[order.id] = true;
      }
    }
  }
  problem_.work += static_cast<Count>(used * space_.levels * 8);
}

}  // namespace loopnest::inline search
