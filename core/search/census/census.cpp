#include "search/census/census.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/lists.hpp"

namespace loopnest::inline search {
namespace {

constexpr std::size_t most_tallies = 600'000;  // 14 MB
constexpr std::size_t least_sampled_orders = 30'000;

// A tally's origin is its draw, and above that its classes of order, as the digits of a number in mixed radix.
constexpr unsigned draw_bits = 19;
constexpr std::uint64_t from_winner = ~std::uint64_t{0};

const OrderClass& take_class(const std::vector<OrderClass>& classes, std::uint64_t& digits) {
  return classes[static_cast<std::size_t>(std::exchange(digits, digits / classes.size()) % classes.size())];
}

Extents temporal_trips(const Mapping& mapping) {
  Extents trips = unit_extents;
  for (const NestLoop& loop : flatten(mapping)) trips[loop.dim] *= loop.spatial() ? 1 : loop.bound;
  return trips;
}

}  // namespace

Census::Census(Space space, Evaluation winner)
    : problem_(std::move(space)),
      winner_(std::move(winner)),
      spatial_(spatial_factors(winner_.mapping)),
      blockings_(problem_, spatial_, temporal_trips(winner_.mapping)),
      batch_(problem_, spatial_, temporal_trips(winner_.mapping), 0) {
  if (problem_.timing.static_pj() > 0) static_.emplace(problem_, spatial_, winner_, temporal_trips(winner_.mapping));
}

bool Census::advance(Count work) {
  for (const Count start = problem_.work; problem_.work - start < work && !distributions_;) {
    if (!drawn_) {
      drawn_ = blockings_.step();
      if (drawn_) plan_tallies();
    } else if (next_draw_ < blockings_.draws()) {
      score_batch();
    } else {
      conclude();
    }
    problem_.work += problem_.tiles.take_work();
  }
  return distributions_.has_value();
}

// Counting every order starts again if it runs out of room, so it is not tried where a sample says that it would.
void Census::plan_tallies() {
  const std::size_t draws = blockings_.draws();
  const std::size_t stride = (draws / 256) | 1U;
  double tallies = 0;
  Factors bounds;
  for (std::size_t draw = 0; blockings_.complete() && draw < draws; draw += stride) {
    blockings_.bounds(draw, bounds);
    auto combinations = static_cast<double>(stride);
    for (LevelId level = 0; level + 1 < problem_.space.levels; ++level) {
      combinations *=
          static_cast<double>(problem_.orders.of(level, loops_of(bounds[level], problem_.space.dims)).size());
    }
    tallies += combinations;
  }
  every_order_ = blockings_.complete() && tallies < 1.5 * most_tallies;
  by_blocking_.reserve(draws + 1);
  by_mapping_.reserve(every_order_ ? std::min(most_tallies, static_cast<std::size_t>(1.5 * tallies))
                                   : draws + least_sampled_orders);
}

double Census::progress() const {
  if (!drawn_) return 0;
  // Counting every order may run out of room and start again, so each attempt has half of the way.
  const double part = static_cast<double>(next_draw_) / static_cast<double>(blockings_.draws());
  return distributions_ ? 1 : (part + (every_order_ ? 0 : 1)) / 2;
}

void Census::score_batch() {
  std::array<std::size_t, OrderBatch::lanes> draws{};
  std::size_t used = 0;
  Factors bounds;
  const std::size_t end = std::min(blockings_.draws(), next_draw_ + OrderBatch::lanes);
  for (; next_draw_ < end; ++next_draw_) {
    if (!blockings_.bounds(next_draw_, bounds)) continue;
    batch_.set(used, bounds);
    if (static_) static_->set(used, bounds);
    draws[used++] = next_draw_;
  }
  batch_.score(used);
  if (static_) static_->score(used);
  for (std::size_t lane = 0; lane < used; ++lane) {
    tally_best_order(lane, draws[lane]);
    if (!every_order_) {
      tally_random_orders(lane, draws[lane]);
    } else if (!tally_every_order(lane, draws[lane])) {
      every_order_ = false;
      by_mapping_.clear();
      by_blocking_.clear();
      next_draw_ = 0;
      return;
    }
  }
}

void Census::add_static_energy(std::size_t lane, std::span<Tally> tallies) const {
  for (Tally& tally : tallies) {
    Picks picks{};
    std::uint64_t digits = tally.origin >> draw_bits;
    for (LevelId level = 0; level + 1 < problem_.space.levels; ++level) {
      picks[level] = &take_class(batch_.classes(level, lane), digits);
    }
    tally.pj_per_mac += static_->of(lane, picks);
  }
}

template <typename Pick>
Tally Census::one_mapping(std::size_t lane, std::size_t draw, Pick pick) const {
  Tally tally{batch_.fixed(lane), 1, draw};
  std::uint64_t digit = std::uint64_t{1} << draw_bits;
  for (LevelId level = 0; level + 1 < problem_.space.levels; ++level) {
    const std::vector<OrderClass>& classes = batch_.classes(level, lane);
    const auto order = pick(level, classes);
    tally.pj_per_mac += batch_.energy(level, *order, lane);
    tally.origin += digit * static_cast<std::uint64_t>(order - classes.begin());
    digit *= classes.size();
  }
  if (static_) add_static_energy(lane, {&tally, 1});
  return tally;
}

void Census::tally_best_order(std::size_t lane, std::size_t draw) {
  const std::optional<Picks> timed = static_ ? std::optional(static_->best_orders(lane, batch_)) : std::nullopt;
  by_blocking_.push_back(one_mapping(lane, draw, [&](LevelId level, const std::vector<OrderClass>& classes) {
    if (timed) return classes.begin() + ((*timed)[level] - classes.data());
    return std::ranges::min_element(classes, {}, [&](const OrderClass& c) { return batch_.energy(level, c, lane); });
  }));
}

// Every blocking has the same number of orders, so equally many random ones from each are a uniform sample. Where the
// constraints allow only some, each weighs that much less.
void Census::tally_random_orders(std::size_t lane, std::size_t draw) {
  auto orders = filled<PerLevel<double>>(problem_.orders.of_a_level());
  double weight = 1;
  for (LevelId level = 0; level + 1 < problem_.space.levels; ++level) {
    if (problem_.space.pins[level].ordered == 0) continue;
    orders[level] = sum_of(batch_.classes(level, lane), &OrderClass::orders);
    weight *= orders[level] / problem_.orders.of_a_level();
  }
  for (std::size_t i = 0; i * blockings_.draws() < least_sampled_orders; ++i) {
    by_mapping_.push_back(one_mapping(lane, draw, [&](LevelId level, const std::vector<OrderClass>& classes) {
      auto order = classes.begin();
      for (double rank = random_.fraction() * orders[level]; rank >= order->orders && order + 1 != classes.end();
           ++order) {
        rank -= order->orders;
      }
      return order;
    }));
    by_mapping_.back().weight = weight;
    problem_.work += 8;
  }
}

bool Census::tally_every_order(std::size_t lane, std::size_t draw) {
  const std::size_t first = by_mapping_.size();
  std::size_t all = 1;
  for (LevelId level = 0; level + 1 < problem_.space.levels; ++level) {
    all *= batch_.classes(level, lane).size();
    if (first + all > most_tallies) return false;
  }
  by_mapping_.resize(first + all);
  Tally* tallies = &by_mapping_[first];
  tallies[0] = {batch_.fixed(lane), 1, draw};
  std::size_t so_far = 1;
  for (LevelId level = 0; level + 1 < problem_.space.levels; ++level) {
    const std::vector<OrderClass>& classes = batch_.classes(level, lane);
    for (std::size_t index = classes.size(); index-- > 0;) {
      const double energy = batch_.energy(level, classes[index], lane);
      const std::uint64_t digit = std::uint64_t{index * so_far} << draw_bits;
      for (std::size_t i = 0; i < so_far; ++i) {
        const Tally& base = tallies[i];
        tallies[(index * so_far) + i] = {base.pj_per_mac + energy, base.weight * classes[index].orders,
                                         base.origin + digit};
      }
    }
    so_far *= classes.size();
  }
  if (static_) add_static_energy(lane, std::span(by_mapping_).subspan(first));
  problem_.work += static_cast<Count>(by_mapping_.size() - first);
  return true;
}

std::string Census::example(const Tally& tally) {
  const Space& space = problem_.space;
  Mapping mapping = winner_.mapping;
  if (tally.origin != from_winner) {
    Factors bounds;
    blockings_.bounds(static_cast<std::size_t>(tally.origin % bit(draw_bits)), bounds);
    mapping.back().loops = space.pins.levels.back().in_order(plain_loops(bounds[space.levels - 1], space.dims));
    std::uint64_t digits = tally.origin >> draw_bits;
    for (LevelId level = 0; level + 1 < space.levels; ++level) {
      const OrderClass& order = take_class(problem_.orders.of(level, loops_of(bounds[level], space.dims)), digits);
      mapping[level].loops = problem_.orders.ordered_loops(level, bounds[level], order.effect);
    }
  }
  return mapping_text(mapping, space.request.workload, space.request.arch);
}

Distribution Census::summary(std::vector<Tally>& tallies, bool exact, double scale) {
  const auto samples = static_cast<Count>(tallies.size());
  // A sample is unlikely to hold the best mapping, so the winner marks the low end, with no weight of its own.
  if (!exact) tallies.push_back({winner_.pj_per_mac, tallies.empty() ? 1.0 : 0.0, from_winner});
  Distribution result = summarize(tallies, scale, [&](const Tally& tally) { return example(tally); });
  result.exact = exact;
  result.samples = exact ? 0 : samples;
  return result;
}

void Census::conclude() {
  const bool whole_space =
      problem_.space.free_arrays.empty() && problem_.space.padded == 0 && !problem_.space.request.options.bypass;
  if (every_order_ && whole_space) {
    ties_ = 0;
    for (const Tally& tally : by_mapping_) {
      if (tally.pj_per_mac <= winner_.pj_per_mac * (1 + tie_tolerance)) *ties_ += tally.weight;
    }
  }
  if (!every_order_) {
    mappings_per_tally_ =
        blockings_.weight() / real(ceil_div(least_sampled_orders, static_cast<Count>(blockings_.draws())));
    for (LevelId level = 1; level < problem_.space.levels; ++level) mappings_per_tally_ *= problem_.orders.of_a_level();
  }
  distributions_ = {summary(by_mapping_, every_order_, mappings_per_tally_),
                    summary(by_blocking_, blockings_.complete(), blockings_.weight())};
}

std::vector<double> Census::mappings_below(const std::vector<double>& limits) const {
  std::vector<double> sorted = limits;
  std::ranges::sort(sorted);
  std::vector<double> below(sorted.size() + 1);
  for (const Tally& tally : by_mapping_) {
    const auto first_above = std::ranges::upper_bound(sorted, tally.pj_per_mac * (1 + tie_tolerance));
    below[static_cast<std::size_t>(first_above - sorted.begin())] += tally.weight;
  }
  std::partial_sum(below.begin(), below.end(), below.begin());
  return mapped(limits, [&](double limit) {
    const auto position = static_cast<std::size_t>(std::ranges::lower_bound(sorted, limit) - sorted.begin());
    return std::round(below[position] * mappings_per_tally_);
  });
}

}  // namespace loopnest::inline search
