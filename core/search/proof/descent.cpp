#include "search/proof/descent.hpp"

#include <algorithm>

namespace loopnest::inline search {
namespace {

constexpr double no_energy_tie = 1e300;  // as a bound, so that only fewer cycles are worth trying
constexpr Count effort_a_listing = 20;
constexpr int most_listed_tiles = 16;

Probe probe_of(const Spread& spread) {
  return {spread.cut.trips, spread.open, spread.open, spread.state->potential.pes};
}

}  // namespace

Descent::Descent(Rankings& rankings, SearchGoal& goal, const Plan& plan)
    : rankings_(rankings),
      hierarchy_(rankings.hierarchy),
      space_(hierarchy_.space),
      goal_(goal),
      plan_(plan),
      scope_(rankings.scope),
      judge_(rankings, goal, plan.margin),
      prefix_(hierarchy_),
      has_odd_shapes_(hierarchy_.has_odd_shapes()) {
  const std::size_t dims = hierarchy_.order.size();
  frames_.resize(((space_.levels - 1) * (dims + 1)) + (space_.free_arrays.size() * dims) + 1);
  goal_.set_floor(0);
  frames_[0].outlook.stage = &rankings.stages.innermost();
  enter(rankings.stages.innermost(), {.trips = space_.rest},
        {scope_.time_only ? no_energy_tie : 0, std::max(plan.fewest_cycles, hierarchy_.fewest_cycles())});
}

bool Descent::look_outside(Frame& frame, const Probe& probe) {
  const Outside& outside = hierarchy_.outside[frame.stage->level];
  frame.estimate.pace.steps *= outside.pes / outside.most_pes(probe.trips);
  return judge_.look_outside(frame, probe);
}

// Of a mapping and its mirror image, only the one whose first unequal pair of extents falls is tried.
bool Descent::is_mirror_image(Frame& frame, const Cut& cut, DimSet open) const {
  for (const auto& [one, other] : hierarchy_.twins) {
    if (!frame.symmetric || has(open, one) || has(open, other)) return false;
    if (cut.extents[one] < cut.extents[other]) return true;
    frame.symmetric = cut.extents[one] == cut.extents[other];
  }
  return false;
}

bool Descent::slides_in_vain(const Frame& frame, const Extents& extents, DimSet open) const {
  const Stage& stage = *frame.stage;
  if (stage.rivals == 0 || scope_.odd_shapes) return false;
  DimSet loops = 0;
  for (const Dim dim : hierarchy_.order) {
    loops |=
        extents[dim] > prefix_.extents()[stage.level + 1][dim] * prefix_.spatial()[stage.level][dim] ? bit(dim) : 0;
  }
  return rankings_.stages.slides_in_vain(stage, loops, open, prefix_.extents());
}

// Branches are dealt out by the tile that they bring to the second level from the inside, with its array's first
// factor.
bool Descent::is_anothers(LevelId level, const Cut& cut) const {
  if (plan_.part.count == 1 || level + 2 != space_.levels) return false;
  std::uint64_t hash = 0;
  for (const Count extent : cut.extents) hash = (hash + static_cast<std::uint64_t>(extent)) * 0x9E3779B97F4A7C15U;
  return (hash >> 32) % plan_.part.count != plan_.part.index;
}

void Descent::push(Frame& frame) {
  hierarchy_.problem.work += hierarchy_.tiles.take_work() + std::ssize(frame.branches);
  if (frame.branches.empty()) return;
  // A total order, so that every library's sort agrees. Among equal bounds the larger factor comes first.
  std::ranges::sort(frame.branches, std::greater{},
                    [&](const Branch& branch) { return std::pair(goal_.rank(branch.bound), -branch.option.factor); });
  ++depth_;
}

void Descent::enter(Stage& stage, Cut cut, const Cost& bound) {
  Frame& frame = frames_[depth_];
  const LevelId level = stage.level;
  const std::optional<Layouts>& array = hierarchy_.arrays[level];
  frame.stage = &stage;
  frame.bound = bound;
  if (slides_in_vain(frame, unit_extents, stage.allowed)) return;
  cut.extents = times(cut.extents, hierarchy_.fixed[level], space_.dims);
  if (!array) {
    frame.spread.cut = cut;
    if (!is_anothers(level, cut)) begin_loops(frame);
    return;
  }
  prefix_.price(stage, cut, array->dim_set(), array_ledgers_[level]);
  Spreading spreading(hierarchy_, prefix_, stage, array_ledgers_[level]);
  frame.spread = spreading.start(cut, &array->empty(), array->dim_set());
  spreading.look_at(frame.spread);
  spreading.estimate(frame.spread, frame.estimate);
  if (look_outside(frame, probe_of(frame.spread))) list_factors(frame);
}

bool Descent::may_be_odd(const Frame& frame) const {
  const Layouts::State* state = frame.spread.state;
  return hierarchy_.may_be_odd(prefix_.spatial(), frame.stage->level,
                               state == nullptr ? 1 : state->most_sharers(space_.output()));
}

// Whether the level's loops and all around them can cover so many trips.
bool Descent::may_leave_to_loops(LevelId level, Dim dim, Count trips) const {
  bool may = false;
  space_.for_each_bound(dim, trips, space_.pins[level].factors[dim], [&](Count /*factor*/, Count left) {
    may = hierarchy_.may_leave(level, dim, left);
    return !may;
  });
  return may;
}

void Descent::list_factors(Frame& frame) {
  if (scope_.odd_shapes && !may_be_odd(frame)) return;
  const LevelId level = frame.stage->level;
  Layouts& array = *hierarchy_.arrays[level];
  const Dim dim = array.dims()[frame.spread.state->step];
  const Count trips = frame.spread.cut.trips[dim];
  Spreading spreading(hierarchy_, prefix_, *frame.stage, array_ledgers_[level]);
  const Cost room = judge_.room_of(frame);
  spreading.look_at(frame.spread);
  const auto [least, most] = spreading.factor_range(frame.spread, dim, frame.estimate.crossing_pj + room.energy);
  const double fewest_pes = spreading.least_steps(frame.spread) / hierarchy_.problem.timing.most_steps(room.cycles);
  Spread child = frame.spread;
  child.open &= ~bit(dim);
  spreading.look_at(child);
  const double most_covered = real(trips) * judge_.most_growth(frame, dim);
  Estimate estimate;
  frame.choice = Choice::factor;
  frame.branches.clear();
  const std::vector<Layouts::Option>& options = array.options(*frame.spread.state, scratch_);
  hierarchy_.problem.work += 5 + (std::ssize(options) / 8);
  for (const Layouts::Option& option : options) {
    // No mapping of the padded space covers twice its size.
    const double factor = real(std::min(option.factor, trips));  // PEs past that only run padding
    if (option.factor >= 2 * trips || factor > most) break;
    if (factor < least || factor * option.next->potential.pes < fewest_pes) continue;
    const Count covered = option.factor * trips_left(trips, option.factor);
    if (has(space_.padded, dim) ? real(covered) > most_covered : covered != trips) continue;
    if (has(space_.pins.named, dim) && !may_leave_to_loops(level, dim, trips_left(trips, option.factor))) continue;
    if (!spreading.take(frame.spread, dim, option, child)) break;
    spreading.estimate(child, estimate);
    const Cost bound = judge_.cost_of(estimate, frame.outlook, frame.bound);
    if (judge_.worth_trying(bound)) frame.branches.push_back({bound, option});
  }
  push(frame);
}

void Descent::take_factor(const Frame& from, const Branch& branch) {
  Frame& frame = frames_[depth_];
  const LevelId level = from.stage->level;
  frame.stage = from.stage;
  frame.spread = from.spread;
  frame.outlook = from.outlook;
  frame.bound = branch.bound;
  prefix_.set_array(level, from.spread.factors);
  Spreading spreading(hierarchy_, prefix_, *frame.stage, array_ledgers_[level]);
  spreading.take(from.spread, hierarchy_.arrays[level]->dims()[from.spread.state->step], branch.option, frame.spread);
  frame.symmetric = from.symmetric;
  if (is_mirror_image(frame, frame.spread.cut, frame.spread.open)) return;
  if (from.spread.state->step == 0 && is_anothers(level, frame.spread.cut)) return;
  spreading.look_at(frame.spread);
  spreading.estimate(frame.spread, frame.estimate);
  hierarchy_.problem.work += 6;
  if (!look_outside(frame, probe_of(frame.spread))) return;
  if (frame.spread.open == 0) {
    begin_loops(frame);
  } else {
    list_factors(frame);
  }
}

// Where a ranking already lists every tile that is worth trying, those are the choices. The innermost level is passed
// only once, so its ranking is always read, and made as it goes.
void Descent::begin_loops(Frame& frame) {
  Stage& stage = *frame.stage;
  const Cut cut = frame.spread.cut;
  prefix_.price(stage, cut, 0, ledgers_[stage.level]);
  Spreading spreading(hierarchy_, prefix_, stage, ledgers_[stage.level]);
  frame.spread = spreading.start(cut, nullptr, 0);
  spreading.look_at(frame.spread);
  spreading.estimate(frame.spread, frame.estimate);
  if (!look_outside(frame, {cut.trips}) || (scope_.odd_shapes && !may_be_odd(frame))) return;
  if (stage.level == 0) {
    if (!is_subset(loops_of(cut.trips, space_.dims), stage.allowed)) return;
    prefix_.set_tile(stage, {.extents = times(cut.extents, cut.trips, space_.dims)});
    completion_.emplace(hierarchy_, prefix_, scope_.odd_shapes);
    completion_bound_ = judge_.cost_of(frame.estimate, frame.outlook, {});
    return;
  }
  const std::optional<Measure> measure =
      depth_ == 0 && !scope_.time_only ? Measure{0, space_.padded != 0} : judge_.complete_list(frame);
  if (!measure) {
    list_moves(frame);
    return;
  }
  frame.measure = *measure;
  frame.choice = Choice::listed_tile;
  frame.tiles_taken = 0;
  frame.branches.clear();
  ++depth_;
}

void Descent::list_moves(Frame& frame) {
  frame.choice = Choice::move;
  frame.branches.clear();
  const std::vector<Move>& moves = rankings_.stages.moves(*frame.stage);
  for (std::size_t i = 0; i < moves.size(); ++i) frame.branches.push_back({frame.bound, {static_cast<Count>(i)}});
  push(frame);
}

Descent::Frame& Descent::begin_tile(const Frame& from, const Move& move, const Cost& bound) {
  Frame& frame = frames_[depth_];
  frame.stage = from.stage;
  frame.move = &move;
  frame.bound = bound;
  frame.outlook = {.stage = move.next};
  frame.symmetric = from.symmetric;
  frame.tile = tiling_of(frame).start(from.spread.cut, (move.ranked & from.stage->allowed) | move.spacing);
  hierarchy_.problem.work += 10;
  return frame;
}

void Descent::take_listed_tile(Frame& from) {
  if (!judge_.find_listed(from, {from.spread.cut.trips}, from.measure)) {
    --depth_;
    return;
  }
  const bool covers_all = plan_.margin == 1 && plan_.part.count == 1 && !has_odd_shapes_;
  if (depth_ == 1 && covers_all) goal_.set_floor(goal_.rank(from.bound).first);
  Ranking& ranking = rankings_.of(*from.stage, from.measure);
  Place& place = from.outlook.standings[from.measure.channel].places[from.measure.padded];
  const bool at_end = place == ranking.listed().size();
  if (at_end && ranking.grow()) return;
  // Where many listed tiles come to nothing, the ranking lacks something that the frame knows.
  if (at_end || (depth_ > 1 && ++from.tiles_taken > most_listed_tiles)) {
    if (--depth_ > 0) from.bound = frames_[depth_ - 1].bound;  // the tiles that it has taken come up again
    list_moves(from);
    return;
  }
  const RankedTile listed = ranking.listed()[place++];
  Frame& frame = begin_tile(from, *listed.move, from.bound);
  const Tiling tiling = tiling_of(frame);
  const LevelPins& pins = space_.pins[frame.stage->level];
  for (const Dim dim : members(frame.tile.open & listed.move->ranked)) {
    const Count trips = frame.tile.cut.trips[dim];
    const Count factor = has(pins.pinned, dim) ? pins.factors[dim] : trips_left(trips, listed.trips[dim]);
    const Count left = trips_left(trips, factor);
    const bool covers = factor * left == trips || has(space_.padded, dim);
    if (!covers || factor > std::min(trips, space_.largest_bound(frame.stage->level))) return;
    tiling.grow(frame.tile, dim, factor, left);
  }
  tiling.settle(frame.tile, listed.move->ranked);
  hierarchy_.problem.work += 10;
  if (tiling.fits(frame.tile)) go_on_with_tile(frame);
}

Count Descent::largest_bound(const Frame& frame, Dim dim) const {
  const LevelId level = frame.stage->level;
  const Tile& tile = frame.tile;
  const Count trips = tile.cut.trips[dim];
  if (!has(frame.move->spacing, dim)) return std::min(trips, space_.largest_bound(level));
  const Count widest = rankings_.stages.widest_spacing(level, dim, tile.open, tile.cut, prefix_.extents());
  return std::min({trips, space_.largest_bound(level), widest});
}

void Descent::go_on_with_tile(Frame& frame) {
  Tiling tiling = tiling_of(frame);
  Tile& tile = frame.tile;
  while (tile.open != 0 && largest_bound(frame, tiling.next_dim(tile)) == 1) {
    const DimSet closed = bit(tiling.next_dim(tile));
    tile.open &= ~closed;
    tiling.settle(tile, closed);
  }
  if (is_mirror_image(frame, tile.cut, tile.open) || slides_in_vain(frame, tile.cut.extents, tile.open)) return;
  Stage& next = *frame.move->next;
  tiling.look_at(tile.cut, tile.open);
  tiling.estimate(tile, frame.estimate);
  if (!look_outside(frame, probe_from_inside(tile.cut.trips, tile.open, hierarchy_.arrays[next.level]))) return;
  if (tile.open != 0) {
    list_bounds(frame);
  } else if (hierarchy_.tiles.fits(frame.stage->level, tile.cut.extents)) {
    prefix_.set_tile(*frame.stage, tile.cut);
    enter(next, tile.cut, frame.bound);
  }
}

void Descent::list_bounds(Frame& frame) {
  const LevelId level = frame.stage->level;
  Tiling tiling = tiling_of(frame);
  const Dim dim = tiling.next_dim(frame.tile);
  tiling.look_at(frame.tile.cut, frame.tile.open & ~bit(dim));
  Tile child = frame.tile;
  const bool spacing = has(frame.move->spacing, dim);
  const Count largest = largest_bound(frame, dim);
  const double most_covered = real(frame.tile.cut.trips[dim]) * judge_.most_growth(frame, dim);
  Estimate estimate;
  frame.choice = Choice::bound;
  frame.branches.clear();
  space_.for_each_bound(dim, frame.tile.cut.trips[dim], space_.pins[level].factors[dim], [&](Count factor, Count left) {
    if (factor > largest) return false;
    if (!rankings_.stages.may_leave(*frame.move->next, dim, left)) return true;
    const bool spaces_nothing = spacing && factor > 1 && !rankings_.stages.may_spread(level - 1, dim, left);
    if (spaces_nothing || real(factor * left) > most_covered) return true;
    tiling.take(frame.tile, dim, factor, left, child);
    if (!tiling.fits(child)) return false;
    tiling.estimate(child, estimate);
    const Cost bound = judge_.cost_of(estimate, frame.outlook, frame.bound);
    if (judge_.worth_trying(bound)) frame.branches.push_back({bound, {factor}});
    return true;
  });
  // What is spent on finding tiles without a list goes into the list too.
  for (std::size_t channel = scope_.first_channel(); channel < hierarchy_.channels && !spacing; ++channel) {
    rankings_.of(*frame.stage, {channel, space_.padded != 0}).grow_on_credit(effort_a_listing);
    if (channel == 0) break;
  }
  push(frame);
}

void Descent::take_bound(const Frame& from, const Branch& branch) {
  Frame& frame = frames_[depth_];
  frame.stage = from.stage;
  frame.move = from.move;
  frame.tile = from.tile;
  frame.symmetric = from.symmetric;
  frame.outlook = from.outlook;
  frame.bound = branch.bound;
  const Tiling tiling = tiling_of(frame);
  const Dim dim = tiling.next_dim(from.tile);
  tiling.take(from.tile, dim, branch.option.factor, trips_left(from.tile.cut.trips[dim], branch.option.factor),
              frame.tile);
  hierarchy_.problem.work += 6;
  go_on_with_tile(frame);
}

// The search's own arithmetic only ever rules mappings out. What it keeps is evaluated by the plain model.
void Descent::offer_next() {
  const std::optional<Mapping> mapping = completion_->next();
  hierarchy_.problem.work += 100;
  if (!mapping) {
    completion_.reset();
    return;
  }
  hierarchy_.problem.work += 200 * std::ssize(*mapping);
  Evaluation found = evaluate_valid(space_.request.workload, space_.request.arch, *mapping);
  if (witness_) {
    std::vector<Cost> bounds;
    for (const Frame& frame : std::span(frames_).first(depth_ + 1)) bounds.push_back(frame.bound);
    bounds.push_back(completion_bound_);
    witness_(found, bounds);
  }
  goal_.offer(std::move(found));
}

void Descent::step() {
  ++hierarchy_.problem.work;
  if (completion_) {
    offer_next();
    return;
  }
  Frame& frame = frames_[depth_ - 1];
  if (frame.choice == Choice::listed_tile) {
    take_listed_tile(frame);
    return;
  }
  if (frame.branches.empty()) {
    --depth_;
    return;
  }
  const Branch branch = frame.branches.back();
  frame.branches.pop_back();
  if (!judge_.worth_trying(branch.bound)) return;
  if (frame.choice == Choice::factor) {
    take_factor(frame, branch);
  } else if (frame.choice == Choice::bound) {
    take_bound(frame, branch);
  } else {
    const Move& move = rankings_.stages.moves(*frame.stage)[static_cast<std::size_t>(branch.option.factor)];
    Frame& first = begin_tile(frame, move, branch.bound);
    if (tiling_of(first).fits(first.tile)) go_on_with_tile(first);
  }
}

double Descent::lower_bound() const {
  double least = judge_.passed_over();
  if (completion_) least = std::min(least, goal_.rank(completion_bound_).first);
  for (const Frame& frame : std::span(frames_).first(depth_)) {
    if (frame.choice == Choice::listed_tile) least = std::min(least, goal_.rank(frame.bound).first);
    if (!frame.branches.empty()) least = std::min(least, goal_.rank(frame.branches.back().bound).first);
  }
  return least;
}

}  // namespace loopnest::inline search
