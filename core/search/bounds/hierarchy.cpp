#include "search/bounds/hierarchy.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "base/lists.hpp"

namespace loopnest::inline search {

Hierarchy::Hierarchy(Problem& whole, Count memory)
    : problem(whole),
      space(whole.space),
      tiles(whole.tiles),
      allowance{whole.work, memory},
      layout_allowance{whole.work, memory / 4},
      channels(whole.exact.channels),
      macs(product_over(space.all_dims(), space.sizes)),
      fixed(spatial_factors(space.fixed)) {
  order_dims();
  twins = find_twins(space, order);
  // The dimension with the most choices is the one that most limits the tiles outside, so an array takes it first.
  std::vector<Dim> array_order = order;
  if (!order.empty()) std::ranges::rotate(array_order, array_order.end() - 1);
  for (const FreeArray& array : space.free_arrays) {
    if (arrays[array.level].emplace(space, array, array_order, layout_allowance).dims().empty())
      arrays[array.level].reset();
  }
  const Tariff tariff(space, Tariff::Kind::lenient);
  for (LevelId level = 1; level <= space.levels; ++level) {
    fixed_outside[level] = times(fixed_outside[level - 1], fixed[level - 1], space.dims);
    for (const Link& link : tariff.into[level]) into[level].push_back(supply_of(link));
  }
  for (LevelId level = 1; level <= space.levels; ++level) look_outside(level);
  price_padding();
}

bool Hierarchy::may_be_odd(const Factors& spatial, LevelId decided, double more) const {
  PerLevel<double> reduction{};
  for (LevelId level = 0; level < space.levels; ++level) {
    reduction[level] = product_over(space.irrelevant(space.output()), spatial[level]) * (level == decided ? more : 1);
    if (arrays[level] && level < decided) reduction[level] = arrays[level]->empty().most_sharers(space.output());
  }
  return !problem.exact.rises_with_loads(reduction);
}

void Hierarchy::order_dims() {
  PerDim<std::pair<bool, Count>> keys{};
  for (Dim dim = 0; dim < space.dims; ++dim) {
    if (space.rest[dim] == 1) continue;
    order.push_back(dim);
    movable |= bit(dim);
    keys[dim].first = true;
    for (TensorId id = 0; id < space.tensors; ++id) {
      if (has(space.sliding[id], dim)) keys[dim].first = false;
    }
    space.for_each_factor(dim, space.rest[dim],
                          [&](Count /*factor*/, Count /*left*/) { return ++keys[dim].second < 999; });
  }
  std::ranges::sort(order, {}, [&](Dim dim) { return std::tuple(keys[dim], space.rest[dim], dim); });
}

Supply Hierarchy::supply_of(const Link& link) const {
  Supply supply{link.tensor, link.parent, link.child};
  supply.slides = has(space.slid[link.child], link.tensor);
  const DimSet irrelevant = space.irrelevant(link.tensor);
  supply.fixed_copies = product_between(fixed, link.parent, link.child, space.dims);
  supply.fixed_sharers = product_over(irrelevant, supply.fixed_copies);
  bool spread = false;
  for (LevelId level = link.parent; level < link.child; ++level) {
    if (!space.request.arch.levels[level].has_array()) continue;
    spread = true;
    if (level + 1 < link.child) supply.side_by_side = false;
  }
  const double size = tiles.least_words(link.tensor, space.sizes);
  const double parents = product_over(irrelevant, fixed_outside[link.parent]);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    const Price& price = link.prices[channel];
    const double placed = spread ? std::max(price.hop, 0.0) : price.crossing;
    supply.rates[channel] = {placed, price.crossing - placed};
    supply.refund[channel] = price.fresh * size;
    const Rate safe = supply.rates[channel].safe();
    supply.pass[channel] = {safe.placed * size * parents * supply.fixed_sharers, safe.crossing * size * parents};
  }
  return supply;
}

void Hierarchy::look_outside(LevelId level) {
  Outside& out = outside[level];
  LevelId outermost = level;
  for (LevelId child = space.levels; child >= level; --child) {
    for (const Supply& supply : into[child]) out.prospects[supply.tensor].supply = &supply;
  }
  for (TensorId id = 0; id < space.tensors; ++id) {
    Prospect& prospect = out.prospects[id];
    outermost = std::min(outermost, prospect.supply->parent);
    for (LevelId array = prospect.supply->parent; array < level; ++array) {
      if (!arrays[array]) continue;
      prospect.sharers *= arrays[array]->empty().potential.sharers[id];
      for (const Dim dim : order) {
        prospect.copies[dim] = std::min(prospect.copies[dim] * arrays[array]->most_factors()[dim], space.rest[dim]);
      }
    }
    prospect.spread = loops_of(prospect.copies, space.dims) | loops_of(prospect.supply->fixed_copies, space.dims);
  }
  for (LevelId array = 0; array < level; ++array) {
    const double pes = arrays[array] ? arrays[array]->empty().potential.pes : 1;
    out.pes *= pes;
    if (array >= outermost) out.linked_pes *= pes;
  }
  if (out.pes > 1) out.pe_counts = arrays[level - 1] ? pe_counts(level) : outside[level - 1].pe_counts;
  const LevelPins& pins = space.pins[level - 1];
  const std::optional<Layouts>& array = arrays[level - 1];
  for (const Dim dim : members(space.pins.named)) {
    const Count most =
        (has(pins.pinned, dim) ? pins.factors[dim] : max_size) * (array ? array->most_factors()[dim] : 1);
    out.owed[dim] = outside[level - 1].owed[dim] * pins.factor(dim) * (array ? pins.spread(dim) : 1);
    out.most_trips[dim] = saturating_product(outside[level - 1].most_trips[dim], most);
  }
}

std::vector<Count> Hierarchy::pe_counts(LevelId level) const {
  constexpr double most_pes = 4096;
  if (outside[level].pes > most_pes) return {};
  const auto all = static_cast<Count>(product_over(movable, space.rest));
  std::vector<Count> counts{1};
  for (LevelId array = 0; array < level; ++array) {
    if (!arrays[array]) continue;
    if ((arrays[array]->dim_set() & space.padded) != 0) return {};
    for (const Count side : {space.request.arch.levels[array].rows, space.request.arch.levels[array].cols}) {
      for (const Count count : std::vector(counts)) {
        for (Count factor = 2; factor <= side && real(count * factor) <= outside[level].pes; ++factor) {
          if (all % (count * factor) == 0) counts.push_back(count * factor);
        }
      }
      sort_unique(counts);
    }
  }
  std::ranges::reverse(counts);
  return counts;
}

double Outside::most_pes(const Extents& trips) const {
  if (pe_counts.empty()) return pes;
  const Count all = std::accumulate(trips.begin(), trips.end(), Count{1}, std::multiplies{});
  return real(*std::ranges::find_if(pe_counts, [&](Count count) { return all % count == 0; }));
}

void Hierarchy::price_padding() {
  for (LevelId level = 1; level < space.levels; ++level) {
    passes[level] = passes[level - 1];
    for (const Supply& supply : into[level]) {
      for (std::size_t channel = 0; channel < channels; ++channel) {
        const auto [placed, crossing] = supply.pass[channel];
        passes[level][channel][supply.tensor] += placed + crossing - supply.refund[channel];
      }
    }
  }
  per_mac[0] = problem.mac_pj;
  for (const Supply& supply : into[space.levels]) {
    // More PEs of a free array can take up the padding, with no further word crossing.
    const auto crossed = std::span(arrays).subspan(supply.parent);
    const bool free = std::ranges::any_of(crossed, [](const auto& array) { return array.has_value(); });
    const double sharers = free ? HUGE_VAL : product_over(space.all_dims(), supply.fixed_copies);
    for (std::size_t channel = 0; channel < channels; ++channel) {
      const auto [placed, crossing] = supply.rates[channel].safe();
      // A MAC unit that writes to the outermost level may be writing a narrower, finished word.
      const double narrower = std::max(0.0, supply.refund[channel]) / tiles.least_words(supply.tensor, space.sizes);
      per_mac[channel] += std::max(0.0, placed + (crossing / sharers) - narrower);
    }
  }
}

double Hierarchy::fewest_cycles() const {
  double useful = 1;
  for (const std::optional<Layouts>& array : arrays) {
    if (array) useful = std::min(useful, array->empty().potential.speedup / array->empty().potential.pes);
  }
  const double steps = Timing::whole(product_over(movable, space.rest) / (outside[space.levels].pes * useful));
  return Timing::whole(problem.timing.array_cycles({.steps = steps}));
}

Growth Hierarchy::growth_of(const Cut& cut, LevelId level) const {
  Growth growth;
  for (const Dim dim : members(space.padded & movable)) {
    const double ratio = cover(dim, level, cut) / real(space.sizes[dim]);
    growth.macs *= ratio;
    for (TensorId id = 0; id < space.tensors; ++id) growth.words[id] *= has(space.plain(id), dim) ? ratio : 1;
  }
  return growth;
}

}  // namespace loopnest::inline search
