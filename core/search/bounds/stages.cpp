#include "search/bounds/stages.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace loopnest::inline search {
namespace {

DimSet loops_allowed(const Staying& staying, DimSet all) {
  for (TensorId id = 0; id < max_tensors; ++id) all &= has(staying.through, id) ? staying.over[id] : all;
  return all;
}

// Adds an item, unless another is as good, and drops those that it is as good as.
template <typename Item, typename AsGood>
void add_to_front(std::vector<Item>& front, const Item& item, AsGood as_good) {
  if (std::ranges::any_of(front, [&](const Item& other) { return as_good(other, item); })) return;
  std::erase_if(front, [&](const Item& other) { return as_good(item, other); });
  front.push_back(item);
}

bool stays_as_long(const PerTensor<DimSet>& longer, const PerTensor<DimSet>& shorter) {
  return std::ranges::equal(shorter, longer, is_subset);
}

}  // namespace

Stages::Stages(Hierarchy& hierarchy, Scope scope) : hierarchy_(hierarchy), space_(hierarchy.space), scope_(scope) {
  for (LevelId level = 1; level <= space_.levels; ++level) {
    for (const Supply& supply : hierarchy.into[level]) {
      const auto rates = std::span(supply.rates).subspan(scope.first_channel());
      const bool priced =
          std::ranges::any_of(rates, [](const Rate& rate) { return rate.placed != 0 || rate.crossing != 0; });
      priced_[level] |= priced || scope.odd_shapes ? bit(supply.tensor) : 0;
    }
  }
  add_orders({}, bit(space_.tensors) - 1, 0);
}

// From the innermost loop outwards. A loop that moves none of the tensors that still stay is best placed at once.
void Stages::add_orders(Order order, TensorSet staying, DimSet placed) {
  const auto unmoved_by = [&](Dim dim) {
    TensorSet unmoved = 0;
    for (TensorId id = 0; id < space_.tensors; ++id) unmoved |= has(space_.relevant[id], dim) ? 0 : bit(id);
    return unmoved & staying;
  };
  for (const Dim dim : hierarchy_.order) placed |= unmoved_by(dim) == staying ? bit(dim) : 0;
  for (TensorId id = 0; id < space_.tensors; ++id) order[id] = has(staying, id) ? placed : order[id];
  add_to_front(orders_, order, stays_as_long);
  unsigned tried = 1;
  for (Dim dim = 0; dim < space_.dims; ++dim) {
    if (!has(hierarchy_.movable & ~placed, dim) || has(tried, unmoved_by(dim))) continue;
    tried |= bit(unmoved_by(dim));
    add_orders(order, unmoved_by(dim), placed);
  }
}

// A tensor that has stayed through a level must gain by it in the next, or it might as well have stopped.
std::vector<Staying> Stages::stayings_after(const Stage& stage) const {
  const TensorSet waiting = stage.staying.through | priced_[stage.level];
  std::vector<Staying> found;
  for (const Order& order : orders_) {
    for (TensorSet through = 0; through <= (stage.level > 1 ? waiting : 0); ++through) {
      Staying staying{.through = through};
      const DimSet allowed = loops_allowed({.over = order, .through = through}, hierarchy_.movable);
      TensorSet gaining = 0;
      for (TensorId id = 0; id < space_.tensors; ++id) {
        if (!has(waiting, id) || (order[id] & allowed) == 0) continue;
        staying.over[id] = order[id] & allowed;
        staying.since[id] = has(stage.staying.through, id) ? stage.staying.since[id] : stage.level;
        gaining |= bit(id);
      }
      if (!is_subset(stage.staying.through | through, gaining)) continue;
      add_to_front(found, staying, [](const Staying& a, const Staying& b) {
        return a.through == b.through && stays_as_long(a.over, b.over);
      });
    }
  }
  return found;
}

void Stages::price_reloads(Stage& stage, TensorId id) const {
  const Tiles& tiles = hierarchy_.tiles;
  const LevelId since = stage.staying.since[id];
  if (has(stage.staying.through, id)) {
    stage.span[id] = space_.irrelevant(id) & hierarchy_.movable;
    stage.most_words[id] = tiles.capacity(since);
    for (LevelId level = stage.level; level < since; ++level) {
      const std::optional<Layouts>& array = hierarchy_.arrays[level];
      stage.most_words[id] *=
          array ? array->empty().occupied : product_over(space_.relevant[id], hierarchy_.fixed[level]);
    }
  } else {
    stage.span[id] = stage.staying.over[id];
    if (stage.level > 0) stage.growing[id] = tiles.growing_with(stage.level, stage.span[id]);
    const double all = product_over(stage.span[id], space_.rest);
    for (LevelId level = 1; level <= stage.level; ++level) {
      const Extents smallest = product_between(hierarchy_.fixed, level, space_.levels, space_.dims);
      PerTensor<double> words{};
      for (TensorId other = 0; other < space_.tensors; ++other) words[other] = tiles.least_words(other, smallest);
      const double room = tiles.room_to_grow(level, words, tiles.growing_with(level, stage.span[id]), all);
      stage.fewest_reloads[id] = std::max(stage.fewest_reloads[id], all / room);
    }
  }
  // A tensor that stays over some of its irrelevant dimensions has reloads that depend on the inner tile.
  if (stage.level == 0 || stage.span[id] != (space_.irrelevant(id) & hierarchy_.movable)) return;
  for (LevelId child = stage.level + 1; child <= since; ++child) {
    for (const Supply& supply : hierarchy_.into[child]) {
      if (supply.tensor != id) continue;
      const bool may_be_shared = hierarchy_.sharers_beyond(child - 1, id) > 1;
      for (std::size_t channel = 0; channel < hierarchy_.channels; ++channel) {
        const double price = supply.pass[channel].placed + (may_be_shared ? 0 : supply.pass[channel].crossing);
        stage.reload[channel][id] += price;
        stage.ranked_reloads[channel] += price * stage.fewest_reloads[id];
      }
    }
  }
}

Stage* Stages::stage_of(LevelId level, const Staying& staying) {
  const auto [place, added] = stages_.try_emplace({level, staying});
  Stage& stage = place->second;
  if (!added) return &stage;
  stage.level = level;
  stage.staying = staying;
  stage.id = stages_.size() - 1;
  stage.allowed = loops_allowed(staying, hierarchy_.movable);
  stage.most_words.fill(HUGE_VAL);
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if (staying.since[id] > 0) price_reloads(stage, id);
  }
  const auto ends_here = [&](TensorId id) { return hierarchy_.sharers_beyond(level, id) == 1; };
  if (std::ranges::all_of(std::views::iota(TensorId{0}, space_.tensors), ends_here)) {
    DimSet gainful = 0;
    for (TensorId id = 0; id < space_.tensors; ++id) gainful |= space_.irrelevant(id) & ~stage.span[id];
    for (TensorId id = 0; id < space_.tensors; ++id) stage.paid_overlap[id] = space_.sliding[id] & ~gainful;
  }
  hierarchy_.allowance.hold(sizeof(Stage));
  hierarchy_.problem.work += 30;
  return &stage;
}

// Whether a loop of the level lies between this tensor's tile and an array that may unroll the same dimension.
bool Stages::spaces_windows(LevelId level, TensorId id, Dim dim) const {
  if (!has(space_.sliding[id], dim) || has(space_.kept[level], id)) return false;
  if (!has(priced_[hierarchy_.leaving(level, id).child], id)) return false;
  const std::optional<Layouts>& array = hierarchy_.arrays[level - 1];
  return (array ? array->most_factors() : hierarchy_.fixed[level - 1])[dim] > 1;
}

// Whether a tensor has a link across an array outside the level, on which smaller windows or gaps may cost more.
bool Stages::scattered_outside(LevelId level, TensorId id) const {
  for (LevelId array = 0; array < level; ++array) {
    const Supply& supply = hierarchy_.leaving(array, id);
    if (!space_.request.arch.levels[array].has_array() || !has(priced_[supply.child], id)) continue;
    if (!supply.side_by_side || supply.dearer_shared()) return true;
  }
  return false;
}

// A loop is idle if it is as good one level out. That holds if no tile inside loses its stay over it, and each of the
// level's own tiles either shrinks in proportion, which leaves its traffic as it is, or stays put over it there.
Move Stages::move_to(const Stage& stage, Stage* next) const {
  Move move{next};
  for (const Dim dim : hierarchy_.order) {
    bool neutral = !scope_.odd_shapes;
    bool indexes_all = true;
    bool slides = false;
    bool spaces = false;
    for (TensorId id = 0; id < space_.tensors; ++id) {
      const bool stays_on = has(next->staying.over[id], dim);
      if (has(stage.span[id], dim) && !(has(stage.staying.through, id) && stays_on)) neutral = false;
      if (has(priced_[stage.level], id) && !has(space_.plain(id), dim) && !stays_on) neutral = false;
      indexes_all = indexes_all && has(space_.plain(id), dim);
      slides = slides || (has(space_.sliding[id], dim) && scattered_outside(stage.level - 1, id));
      spaces = spaces || spaces_windows(stage.level, id, dim);
    }
    // Joined with the next level's loop, a padded one may have to shrink, and with it the spacing of outer arrays.
    const bool may_respace = slides && has(space_.padded, dim);
    const bool movable = (has(next->allowed, dim) || indexes_all) && !may_respace;
    if (!neutral || (!movable && has(stage.allowed, dim))) {
      move.ranked |= bit(dim);
    } else if (spaces && has(stage.allowed, dim)) {
      move.spacing |= bit(dim);
    }
  }
  return move;
}

const std::vector<Move>& Stages::moves(Stage& stage) {
  if (!stage.moves.empty()) return stage.moves;
  for (const Staying& staying : stayings_after(stage)) {
    stage.moves.push_back(move_to(stage, stage_of(stage.level - 1, staying)));
  }
  hierarchy_.problem.work += 20 * std::ssize(stage.moves);
  return stage.moves;
}

bool Stages::may_spread(LevelId level, Dim dim, Count trips) const {
  return hierarchy_.arrays[level] ? trips > 1 : hierarchy_.fixed[level][dim] > 1;
}

// Spacing is of no use once it is so wide that no two PEs share a word. And if the axis's other dimension takes
// consecutive values, the closest PEs share the most.
Count Stages::widest_spacing(LevelId level, Dim dim, DimSet open, const Cut& cut, const Factors& extents) const {
  double widest = 1;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if (!spaces_windows(level, id, dim)) continue;
    const Supply& supply = hierarchy_.leaving(level - 1, id);
    const auto crossed = std::span(space_.request.arch.levels).subspan(supply.parent, supply.child - supply.parent);
    if (supply.dearer_shared() || std::ranges::count_if(crossed, &Level::has_array) > 1) return max_size;
    const Extents& tile = extents[supply.child];
    const auto& axes = hierarchy_.tiles.sliding_axes(id);
    const auto axis = std::ranges::find_if(axes, [&](const SlidingAxis& one) { return has(one.dims, dim); });
    if (axis == axes.end()) continue;
    double span = 0;
    double step = 1;
    bool consecutive = axis->terms.size() == 2;
    for (const auto& [coefficient, other] : axis->terms) {
      // Padding less than doubles a size.
      const Count most = other == dim ? tile[dim] : space_.sizes[other] * (has(space_.padded, other) ? 2 : 1);
      span += real(coefficient) * real(most - 1);
      if (other == dim) {
        step = real(coefficient) * real(cut.extents[dim]);
      } else if (coefficient > 1 || has(open, other) ||
                 (may_spread(level - 1, other, cut.trips[other]) && cut.extents[other] > tile[other])) {
        consecutive = false;
      }
    }
    if (!consecutive) widest = std::max(widest, span / step);
  }
  return static_cast<Count>(std::min(widest, real(max_size)));
}

}  // namespace loopnest::inline search
