#include "study/fusion/choices.hpp"

#include <algorithm>

namespace loopnest::inline study {
namespace {

// Of the bounds that leave the same slice only the smallest, and without padding only divisors.
std::vector<Count> shared_bounds(Count size, Padding padding) {
  if (!may_pad(size, padding)) return divisors_of(size);
  std::vector<Count> bounds{1};
  while (bounds.back() < size) bounds.push_back(ceil_div(size, ceil_div(size, bounds.back()) - 1));
  return bounds;
}

}  // namespace

FusionChoices::FusionChoices(const Chain& chain, const std::vector<StepShape*>& shapes, const Arch& arch, Count& work)
    : chain_(chain),
      shapes_(shapes),
      work_(work),
      capacity_(real(arch.levels[buffer_level].bytes.value_or(max_bytes)) * (1 + 1e-13)),
      threads_(chain.shareable()) {
  for (const std::vector<Dim>& thread : threads_) {
    factors_.push_back(shared_bounds(chain.steps[0].dims[thread[0]].size, shapes[0]->space().request.options.padding));
  }
  for (const StepTensor& place : chain.outer_tensors()) {
    const StepShape& shape = *shapes[place.step];
    Outer& outer = outers_.emplace_back(Outer{.place = place, .buffered = has(shape.buffered(), place.tensor)});
    for (std::size_t shared = 0; shared < threads_.size(); ++shared) {
      outer.moved_by |= has(shape.space().relevant[place.tensor], threads_[shared][place.step]) ? bit(shared) : 0;
    }
  }
}

bool FusionChoices::next(Bounds& bounds) const {
  for (std::size_t shared = threads_.size(); shared-- > 0;) {
    const auto larger = std::ranges::upper_bound(factors_[shared], bounds[shared]);
    bounds[shared] = larger == factors_[shared].end() ? 1 : *larger;
    if (bounds[shared] > 1) return true;
  }
  return false;
}

FusionChoices::Bounds FusionChoices::finest() const {
  Bounds bounds = unit_extents;
  for (std::size_t shared = 0; shared < threads_.size(); ++shared) bounds[shared] = factors_[shared].back();
  return bounds;
}

Extents FusionChoices::bounds_in(std::size_t step, const Bounds& bounds) const {
  Extents own = unit_extents;
  for (std::size_t shared = 0; shared < threads_.size(); ++shared) own[threads_[shared][step]] = bounds[shared];
  return own;
}

Fusion FusionChoices::without_residents(const Bounds& bounds) const {
  return {plain_loops(bounds_in(0, bounds), chain_.steps[0].dims.size())};
}

FusionChoices::Slices FusionChoices::slices_of(const Bounds& bounds) const {
  Slices slices{product_over(bit(threads_.size()) - 1, bounds), capacity_, outers_};
  auto outer = slices.outers.begin();
  for (std::size_t step = 0; step < shapes_.size(); ++step) {
    const StepShape& shape = *shapes_[step];
    Extents sizes = bounds_in(step, bounds);
    for (Dim dim = 0; dim < shape.space().dims; ++dim)
      sizes[dim] = trips_left(chain_.steps[step].dims[dim].size, sizes[dim]);
    slices.compute_cycles[step] = slices.count * product_over(shape.space().all_dims(), sizes) * shape.cycles_a_mac();
    double room = capacity_;
    for (TensorId id = 0; id < shape.space().tensors; ++id) {
      const double words = shape.words(id, sizes);
      const double bytes = words * shape.bytes_a_word(id);
      if (has(chain_.intermediates(step), id)) {
        room -= bytes;
        continue;
      }
      outer->words = words;
      outer->bytes = bytes;
      outer->distinct = product_over(outer->moved_by, bounds);
      ++outer;
    }
    slices.room = std::min(slices.room, room);
  }
  return slices;
}

StepTraffic FusionChoices::traffic_of(const Slices& slices, const auto& loads_of) const {
  StepTraffic traffic{};
  work_ += 10 + (3 * std::ssize(slices.outers));
  for (std::size_t index = 0; index < slices.outers.size(); ++index) {
    const Outer& outer = slices.outers[index];
    const auto [step, tensor] = outer.place;
    shapes_[step]->add_traffic(traffic[step], tensor, outer.words, loads_of(index), outer.distinct);
  }
  for (std::size_t step = 0; step < shapes_.size(); ++step)
    traffic[step].cycles = std::max(traffic[step].cycles, slices.compute_cycles[step]);
  return traffic;
}

std::optional<StepTraffic> FusionChoices::first_traffic(const Bounds& bounds) const {
  const Slices slices = slices_of(bounds);
  if (slices.room < 0) return std::nullopt;
  return traffic_of(slices, [&](std::size_t index) {
    const Outer& outer = slices.outers[index];
    return outer.buffered && outer.bytes <= slices.room ? outer.distinct : slices.count;
  });
}

StepTraffic FusionChoices::least_traffic(const Bounds& bounds) const {
  auto least = filled<StepTraffic>({0, HUGE_VAL});
  least[0].energy = HUGE_VAL;
  for_each_fusion(bounds, [&](const Fusion& /*fusion*/, const StepTraffic& traffic) {
    double energy = 0;
    for (std::size_t step = 0; step < max_steps; ++step) {
      energy += traffic[step].energy;
      least[step].cycles = std::min(least[step].cycles, traffic[step].cycles);
    }
    least[0].energy = std::min(least[0].energy, energy);
  });
  return least;
}

// From the innermost loop outwards, for as long as some tensor stays put.
void FusionChoices::add_orders(const Bounds& bounds, const Slices& slices, Order order,
                               std::vector<Order>& orders) const {
  work_ += (10 * std::ssize(threads_)) + std::ssize(orders);
  unsigned placed = 0;
  for (const std::size_t shared : order.dims) placed |= bit(shared);
  bool extended = false;
  for (std::size_t shared = 0; shared < threads_.size(); ++shared) {
    if (bounds[shared] == 1 || has(placed, shared)) continue;
    Order next = order;
    next.dims.push_back(shared);
    for (std::size_t index = 0; index < slices.outers.size(); ++index) {
      if ((slices.outers[index].moved_by & (placed | bit(shared))) == 0) next.loads[index] /= real(bounds[shared]);
    }
    if (next.loads == order.loads) continue;
    add_orders(bounds, slices, std::move(next), orders);
    extended = true;
  }
  const auto no_more = [](const Order& one, const Order& other) {
    return std::ranges::equal(one.loads, other.loads, std::less_equal{});
  };
  if (extended || std::ranges::any_of(orders, [&](const Order& other) { return no_more(other, order); })) return;
  std::erase_if(orders, [&](const Order& other) { return no_more(order, other); });
  for (std::size_t shared = threads_.size(); shared-- > 0;) {
    if (bounds[shared] > 1 && !has(placed, shared)) order.dims.push_back(shared);
  }
  orders.push_back(std::move(order));
}

void FusionChoices::visit_orders(const Bounds& bounds, const Slices& slices, const std::vector<Order>& orders,
                                 unsigned resident,
                                 const std::function<void(const Fusion&, const StepTraffic&)>& visit) const {
  const auto no_more = [&](const Order& one, const Order& other) {
    for (const std::size_t outer : members(resident)) {
      if (one.loads[outer] > other.loads[outer]) return false;
    }
    return true;
  };
  work_ += 20 + (std::ssize(orders) * std::ssize(orders));
  Fusion fusion;
  for (const std::size_t outer : members(resident)) fusion.resident.push_back(outers_[outer].place);
  for (const Order& order : orders) {
    const auto beats_it = [&](const Order& other) {
      return no_more(other, order) && (&other < &order || !no_more(order, other));
    };
    if (std::ranges::any_of(orders, beats_it)) continue;
    fusion.shared = mapped(order.dims, [&](std::size_t shared) { return Loop{threads_[shared][0], bounds[shared]}; });
    std::ranges::reverse(fusion.shared);
    visit(fusion, traffic_of(slices, [&](std::size_t index) {
            return has(resident, index) ? order.loads[index] : slices.count;
          }));
  }
}

void FusionChoices::for_each_fusion(const Bounds& bounds,
                                    const std::function<void(const Fusion&, const StepTraffic&)>& visit) const {
  const Slices slices = slices_of(bounds);
  std::vector<Order> orders;
  add_orders(bounds, slices, {.loads = std::vector(slices.outers.size(), slices.count)}, orders);
  std::vector<std::pair<unsigned, double>> sets{{0, slices.room}};  // with the room that each leaves
  for (std::size_t index = 0; index < slices.outers.size(); ++index) {
    const Outer& outer = slices.outers[index];
    for (std::size_t set = 0, before = sets.size(); set < before && outer.buffered; ++set) {
      const auto [resident, room] = sets[set];
      if (outer.bytes <= room) sets.emplace_back(resident | bit(index), room - outer.bytes);
    }
  }
  for (const auto& [resident, room] : sets) visit_orders(bounds, slices, orders, resident, visit);
}

}  // namespace loopnest::inline study
