#include "search/bounds/staying.hpp"

#include <algorithm>

namespace loopnest::inline search {
namespace {

bool as_good(const Staying& one, const Staying& other) {
  return one.through == other.through && is_subset(one.barred, other.barred) &&
         std::ranges::equal(other.over, one.over, is_subset) && std::ranges::equal(other.slides, one.slides, is_subset);
}

// Places loops from the innermost outwards. The tensors in `staying` have stayed put over all those placed.
class OrderLister {
 public:
  OrderLister(const Space& space, LevelId level, DimSet movable)
      : space_(space), pins_(space.pins[level]), loops_(movable & ~pins_.absent), slid_(space.slid_inside(level)) {
    add_pinned({}, bit(space.tensors) - 1, 0, pins_.innermost.size());
  }

  std::vector<Staying> orders;

 private:
  [[nodiscard]] TensorSet unmoved_by(Dim dim, TensorSet staying) const {
    for (TensorId id = 0; id < space_.tensors; ++id) staying &= has(space_.relevant[id], dim) ? ~bit(id) : ~0U;
    return staying;
  }

  [[nodiscard]] Staying with_stays(Staying order, TensorSet staying, DimSet placed) const {
    for (const TensorId id : members(staying)) order.over[id] = placed;
    return order;
  }

  [[nodiscard]] Staying with_slides(Staying order, TensorSet staying, Dim dim) const {
    for (const TensorId id : members(staying & slid_)) {
      order.slides[id] = space_.sliding[id] & bit(dim);
    }
    return order;
  }

  // A loop that must be innermost either is there, and moves what it moves, or has the bound 1.
  void add_pinned(Staying order, TensorSet staying, DimSet placed, std::size_t left) {
    if (left == 0 || staying == 0) {
      add_free(order, staying, placed);
      return;
    }
    const Dim dim = pins_.innermost[left - 1];
    const TensorSet unmoved = unmoved_by(dim, staying);
    if (has(loops_, dim)) {
      add_pinned(with_slides(with_stays(order, staying, placed), staying, dim), unmoved, placed | bit(dim), left - 1);
      if (unmoved == staying || has(pins_.needed(), dim)) return;
      order.barred |= bit(dim);
    }
    add_pinned(order, staying, placed, left - 1);
  }

  // A loop that moves none of the tensors that still stay is best placed at once.
  void add_free(Staying order, TensorSet staying, DimSet placed) {
    const DimSet free = loops_ & ~pins_.ordered;
    for (Dim dim = 0; dim < space_.dims; ++dim) placed |= unmoved_by(dim, staying) == staying ? free & bit(dim) : 0;
    order = with_stays(order, staying, placed);
    add_to_front(orders, order);
    unsigned tried = 1;
    for (const Dim dim : members(free & ~placed)) {
      const TensorSet unmoved = unmoved_by(dim, staying);
      const Staying next = with_slides(order, staying, dim);
      if (has(tried, unmoved) && next == order) continue;
      tried |= bit(unmoved);
      add_free(next, unmoved, placed | bit(dim));
    }
  }

  const Space& space_;
  const LevelPins& pins_;
  DimSet loops_;
  TensorSet slid_;
};

}  // namespace

void add_to_front(std::vector<Staying>& front, const Staying& staying) {
  if (std::ranges::any_of(front, [&](const Staying& other) { return as_good(other, staying); })) return;
  std::erase_if(front, [&](const Staying& other) { return as_good(staying, other); });
  front.push_back(staying);
}

std::vector<Staying> best_orders(const Space& space, LevelId level, DimSet movable) {
  return OrderLister(space, level, movable).orders;
}

}  // namespace loopnest::inline search
