#include "search/bounds/stages.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace loopnest::inline search {

Stages::Stages(Hierarchy& hierarchy, Scope scope) : hierarchy_(hierarchy), space_(hierarchy.space), scope_(scope) {
  for (LevelId level = 1; level <= space_.levels; ++level) {
    for (const Supply& supply : hierarchy.into[level]) {
      const auto rates = std::span(supply.rates).subspan(scope.first_channel());
      const bool priced =
          std::ranges::any_of(rates, [](const Rate& rate) { return rate.placed != 0 || rate.crossing != 0; });
      priced_[level] |= priced || scope.odd_shapes ? bit(supply.tensor) : 0;
    }
  }
  if (space_.systolic && !space_.request.arch.levels[hierarchy.problem.exact.holder].double_buffered) {
    sparing_passes_ = space_.relevant[space_.systolic->stays];
  }
  for (LevelId level = 0; level + 1 < space_.levels; ++level)
    orders_[level] = best_orders(space_, level, hierarchy.movable);
}

DimSet Stages::loops_allowed(LevelId level, const Staying& staying) const {
  DimSet loops = hierarchy_.movable & ~space_.pins[level].absent & ~staying.barred;
  for (const TensorId id : members(staying.through)) loops &= staying.over[id];
  return loops;
}

// A tensor that has stayed through a level must gain by it in the next, or it might as well have stopped. Tensors
// that gain together further out can do so here too, unless one of them slides there or the constraints forbid it.
std::optional<Staying> Stages::staying_after(const Stage& stage, const Staying& order, TensorSet through) const {
  const LevelId level = stage.level - 1;
  const LevelPins& pins = space_.pins[level];
  const TensorSet waiting = stage.staying.through | priced_[stage.level];
  const DimSet allowed = loops_allowed(level, {.over = order.over, .through = through, .barred = order.barred});
  if (!is_subset(through, waiting) || !is_subset(pins.needed(), allowed)) return std::nullopt;
  Staying staying{.through = through, .barred = through == 0 ? order.barred : 0};
  TensorSet gaining = 0;
  TensorSet sliding = 0;
  for (const TensorId id : members(waiting)) {
    const LevelId since = has(stage.staying.through, id) ? stage.staying.since[id] : stage.level;
    sliding |= space_.slid_inside(level, since) & bit(id);
    staying.over[id] = order.over[id] & allowed;
    staying.slides[id] = has(sliding, id) ? order.slides[id] & allowed : 0;
    if ((staying.over[id] | staying.slides[id]) != 0) gaining |= bit(id);
    if (has(gaining | through, id)) staying.since[id] = since;
  }
  if ((through & sliding) != 0 || (pins.absent | pins.ordered) != 0) gaining |= through;
  return is_subset(stage.staying.through | through, gaining) ? std::optional(staying) : std::nullopt;
}

std::vector<Staying> Stages::stayings_after(const Stage& stage) const {
  const TensorSet most_through = stage.level > 1 ? stage.staying.through | priced_[stage.level] : 0;
  std::vector<Staying> found;
  for (const Staying& order : orders_[stage.level - 1]) {
    for (TensorSet through = 0; through <= most_through; ++through) {
      if (const std::optional<Staying> staying = staying_after(stage, order, through)) add_to_front(found, *staying);
    }
  }
  return found;
}

void Stages::price_reloads(Stage& stage, TensorId id) const {
  const Tiles& tiles = hierarchy_.tiles;
  const LevelId since = stage.staying.since[id];
  if (has(stage.staying.through, id)) {
    stage.span[id] = space_.irrelevant(id) & hierarchy_.movable;
    stage.most_words[id] = tiles.capacity(since, id);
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
  stage.allowed = loops_allowed(level, staying);
  stage.most_words.fill(HUGE_VAL);
  for (TensorId id = 0; id < space_.tensors; ++id) {
    if (staying.since[id] > 0) price_reloads(stage, id);
    if (staying.slides[id] != 0) stage.sweeping |= bit(id);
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

// Whether no tile inside loses its stay or its slide if the loop moves one level out, and each of the level's own tiles
// either shrinks in proportion, which leaves its traffic as it is, or stays put over it there.
bool Stages::is_neutral(const Stage& stage, const Stage& next, Dim dim) const {
  if (scope_.odd_shapes || has(space_.pins[stage.level].needed() | space_.pins[next.level].needed(), dim)) return false;
  if (stage.level == hierarchy_.problem.exact.holder && has(sparing_passes_, dim)) return false;
  for (TensorId id = 0; id < space_.tensors; ++id) {
    const bool stays_on = has(next.staying.over[id], dim);
    if (has(stage.span[id], dim) && !(has(stage.staying.through, id) && stays_on)) return false;
    if (has(stage.staying.slides[id], dim)) return false;
    if (has(priced_[stage.level], id) && !has(space_.plain(id), dim) && !stays_on) return false;
  }
  return true;
}

// A loop is idle if it is as good one level out, and can go there.
Move Stages::move_to(const Stage& stage, Stage* next) const {
  Move move{next};
  for (const Dim dim : hierarchy_.order) {
    bool indexes_all = !has(space_.pins.named | sparing_passes_, dim);
    bool spaced = false;
    bool spaces = false;
    for (TensorId id = 0; id < space_.tensors; ++id) {
      indexes_all = indexes_all && has(space_.plain(id), dim);
      if (!has(space_.sliding[id], dim)) continue;
      spaced = spaced || scattered_outside(next->level, id) || has(space_.slid_inside(0, next->level), id);
      spaces = spaces || spaces_windows(stage.level, id, dim);
    }
    // Joined with the next level's loop, a padded one may have to shrink, and with it the spacing of outer arrays and
    // the steps of outer windows.
    const bool may_respace = spaced && has(space_.padded, dim);
    const bool movable = (has(next->allowed, dim) || indexes_all) && !may_respace;
    if (!is_neutral(stage, *next, dim) || (!movable && has(stage.allowed, dim))) {
      move.ranked |= bit(dim);
    } else if (spaces && has(stage.allowed, dim)) {
      move.spacing |= bit(dim);
    }
  }
  return move;
}

const std::vector<Move>& Stages::moves(Stage& stage) {
  if (!stage.moves.empty()) return stage.moves;
  const std::vector<Staying> stayings = stayings_after(stage);
  for (const Staying& staying : stayings) {
    Stage* next = stage_of(stage.level - 1, staying);
    stage.moves.push_back(move_to(stage, next));
    if (!std::has_single_bit(next->sweeping)) continue;
    const TensorId id = first_of(next->sweeping);
    for (Staying other : stayings) {
      const DimSet loop = std::exchange(other.slides[id], staying.slides[id]);
      if (other == staying) next->rivals |= loop & ~staying.slides[id];
    }
  }
  hierarchy_.problem.work += 20 * std::ssize(stage.moves);
  return stage.moves;
}

// Tiles along one dimension overlap only if they span another of the same axis. Of rivals that all gain nothing, the
// one with the first dimension stands for the rest.
bool Stages::slides_in_vain(const Stage& stage, DimSet loops, DimSet open, const Factors& extents) const {
  const TensorId id = first_of(stage.sweeping);
  LevelId outermost = stage.level + 1;
  while (!has(space_.slid[outermost], id)) ++outermost;
  const DimSet spanned = loops_of(extents[outermost], space_.dims);
  DimSet overlapping = 0;
  for (const SlidingAxis& axis : hierarchy_.tiles.sliding_axes(id)) {
    const DimSet some = axis.dims & spanned;
    if (some != 0) overlapping |= axis.dims & ~(std::has_single_bit(some) ? some : 0);
  }
  const DimSet own = stage.staying.slides[id];
  if ((own & overlapping & (loops | open)) != 0) return false;
  return first_of(stage.rivals) < first_of(own) || (stage.rivals & overlapping & loops) != 0;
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
    bool consecutive = axis->terms.size() == 2 && !supply.slides;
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
