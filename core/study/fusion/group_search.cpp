#include "study/fusion/group_search.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace loopnest::inline study {
namespace {

// Well beyond a tie, so that what a search leaves out is surely of no use.
constexpr double clearance = 1e-7;
constexpr std::size_t most_branches = 100'000;  // at most 60 MB; the worse half then goes

// Each figure apart.
Cost least_of(const Front<const FoundMapping*>& front) {
  return {front.least(Objective::energy), front.least(Objective::cycles)};
}

}  // namespace

GroupSearch::GroupSearch(StepShapes& shapes, Chain chain, GroupAim aim)
    : arch_(shapes.arch), options_(shapes.options), chain_(std::move(chain)), aim_(std::move(aim)) {
  for (const Workload& step : chain_.steps) shapes_.push_back(&shapes.of(step));
  for (const Cost& rival : aim_.rivals) costs_.add(rival, true);
  aim_.apart = aim_.apart || chain_.steps.size() == 1;
  if (aim_.apart || aim_.given) {
    push({.detail = std::make_shared<Detail>(StepTraffic{}, aim_.given.value_or(Fusion{}))});
  } else {
    choices_.emplace(chain_, shapes_, arch_, work_);
    unlisted_ = unit_extents;
  }
}

double GroupSearch::value_of(const Cost& cost) const {
  return objective_value(cost + aim_.rest.value_or(Cost{}), options_.objective);
}

// The highest value that is of use. A part may spend the slack of the whole, but no more.
double GroupSearch::limit() const {
  double least = HUGE_VAL;
  for (const auto& point : costs_.points()) least = std::min(least, value_of(point.cost));
  const double slack = slack_of(options_);
  if (!aim_.rest) return least * (1 + slack) * (1 + tie_tolerance);
  const double whole = aim_.known * (1 + slack);
  return (options_.objective == Objective::edp ? whole : std::min(whole, least + (slack * aim_.known))) *
         (1 + tie_tolerance);
}

bool GroupSearch::worth(const Cost& cost) const { return value_of(cost) <= limit() && costs_.improved_by(cost); }

GroupSearch::StepView GroupSearch::relaxed_view(std::size_t step, const Extents& bounds,
                                                const SliceTraffic& traffic) const {
  StepView view{.relaxed_itself = true};
  const StepShape& shape = *shapes_[step];
  if (!choices_) {
    view.lower.add(least_cost(chain_.steps[step], arch_), nullptr);
    return view;
  }
  const Extents own = choices_->bounds_in(step, bounds);
  const StepAnswer& answer = *shape.relaxed_answer(chain_.intermediates(step), own);
  view.relaxed_itself =
      !shape.relaxes() || real(slice_count(answer.slicing)) == product_over(shape.space().all_dims(), own);
  const auto add = [&](const Cost& relaxed) {
    view.relaxed_energy = std::min(view.relaxed_energy, relaxed.energy);
    view.lower.add(traffic.beside(relaxed, arch_), nullptr);
  };
  for (const FoundMapping& found : answer.found) add(found.cost);
  if (answer.beyond) add(*answer.beyond);
  return view;
}

// A search with more room bounds this one, and those of its mappings that fit here are found too.
void GroupSearch::look_at(StepView& view, const StepAnswer& answer, const Slicing& slicing) const {
  const double room = real(arch_.levels[buffer_level].bytes.value_or(max_bytes)) - slicing.held_bytes;
  const Cost at_least = least_of(view.lower);
  view.answer = &answer;
  view.lower = {};
  for (const FoundMapping& found : answer.found) {
    const bool fits = answer.slicing.held_bytes == slicing.held_bytes || found.own_bytes <= room;
    view.lower.add(found.cost, fits ? &found : nullptr);
    if (fits) view.real.add(found.cost, &found);
  }
  if (!answer.beyond) return;
  view.lower.add(higher_of(*answer.beyond, at_least), nullptr);
}

Front<GroupSearch::Picks> GroupSearch::summed(const std::vector<StepView>& views,
                                              Front<const FoundMapping*> StepView::* part) const {
  Front<Picks> front;
  front.add({}, {});
  for (std::size_t step = 0; step < chain_.steps.size(); ++step) {
    front = sums(front, views[step].*part, [&](Picks picks, const FoundMapping* found) {
      picks[step] = found;
      return picks;
    });
  }
  return front;
}

GroupSearch::Rank GroupSearch::first_bound(const StepTraffic& traffic) const {
  Cost cost;
  for (std::size_t step = 0; step < chain_.steps.size(); ++step)
    cost = cost + traffic[step].beside(relaxed_wholes_[step], arch_);
  return rank_of({cost.energy * (1 - 1e-13), cost.cycles});
}

void GroupSearch::push(Branch branch) {
  work_ += 20;
  if (branch.bound.first > limit()) return;
  if (branches_.size() == most_branches) {
    std::ranges::sort(branches_, [](const Branch& one, const Branch& other) { return other < one; });  // still a heap
    least_dropped_ = std::min(least_dropped_, branches_[most_branches / 2].bound.first);
    branches_.resize(most_branches / 2);
  }
  if (branch.number == 0) branch.number = ++pushed_;
  branches_.push_back(std::move(branch));
  std::ranges::push_heap(branches_, std::less{});
}

// The slice of all ones divides into every other, so its relaxed steps give each a first bound.
bool GroupSearch::relax_whole_steps() {
  for (std::size_t step = 0; step < chain_.steps.size(); ++step) {
    const StepAnswer* answer = shapes_[step]->relaxed_answer(chain_.intermediates(step), unit_extents);
    if (answer == nullptr) {
      Workload whole = chain_.steps[step];
      whole.slicing.intermediates = chain_.intermediates(step);
      relax_step(step, std::move(whole), HUGE_VAL);
      return false;
    }
    relaxed_wholes_[step] = answer->least();
  }
  return true;
}

void GroupSearch::list_slices() {
  work_ += 30;
  // With no time for the rest, the smallest slice is the surest to fit.
  if (work_ > options_.budget / 2 && std::exchange(*unlisted_, choices_->finest()) != choices_->finest())
    cut_short_ = true;
  if (const auto traffic = choices_->first_traffic(*unlisted_))
    push({.bound = first_bound(*traffic), .bounds = *unlisted_});
  if (!choices_->next(*unlisted_)) unlisted_.reset();
}

void GroupSearch::offer(const Fusion& fusion, const std::vector<StepView>& views) {
  const Front<Picks> found = summed(views, &StepView::real);
  for (const auto& [cost, picks] : found.points()) {
    if (!worth(cost)) continue;
    costs_.add(cost, true);
    front_.add(cost, {fusion, mapped(std::span(picks).first(views.size()), &FoundMapping::mapping)});
  }
}

// Of those that a promising sum has only a bound for, the one of which the least is known.
std::optional<std::size_t> GroupSearch::step_to_search(const std::vector<StepView>& views,
                                                       const std::vector<Workload>& slices, const Picks& picks) const {
  std::optional<std::size_t> chosen;
  int least_known = 0;
  for (std::size_t step = 0; step < chain_.steps.size(); ++step) {
    const StepAnswer* answer = views[step].answer;
    const bool own_room = answer != nullptr && answer->slicing.held_bytes == slices[step].slicing.held_bytes;
    if (picks[step] != nullptr || (own_room && answer->cut_short)) continue;
    const int known = answer == nullptr ? 0 : answer->found.empty() ? 1 : own_room ? 3 : 2;
    if (chosen && known >= least_known) continue;
    chosen = step;
    least_known = known;
  }
  return chosen;
}

// A step's search need keep only what could be part of a sum that is worth having.
Resources GroupSearch::resources_for(std::size_t step, const std::vector<StepView>& views, Objective objective) const {
  Cost others = aim_.rest.value_or(Cost{});
  for (std::size_t other = 0; other < views.size(); ++other) {
    if (other != step) others = others + least_of(views[other].lower);
  }
  const Cost all = others + least_of(views[step].lower);
  const double most = limit() * (1 + clearance);
  if (options_.objective == Objective::edp) return {.cutoff = (most / all.cycles) - others.energy, .margin = HUGE_VAL};
  if (objective != options_.objective) return {.margin = HUGE_VAL};
  const double whole = aim_.rest ? aim_.known : std::isinf(most) ? 1.25 * objective_value(all, objective) : most;
  return {.cutoff = most - objective_value(others, objective), .margin = (slack_of(options_) + clearance) * whole};
}

const Front<GroupSearch::Picks>::Point* GroupSearch::most_promising(const Front<Picks>& sums) const {
  const Front<Picks>::Point* best = nullptr;
  for (const auto& point : sums.points()) {
    if (worth(point.cost) && (best == nullptr || rank_of(point.cost) < rank_of(best->cost))) best = &point;
  }
  return best;
}

// Once half the budget is gone, any mapping comes before the best one.
bool GroupSearch::hurried() const { return std::isinf(limit()) && work_ > options_.budget / 2; }

// Whether another branch now looks better. A first mapping makes every later search quicker, so one that is nearly as
// good goes on until there is one.
bool GroupSearch::can_wait(const Branch& branch, const Rank& bound) const {
  if (branches_.empty() || hurried()) return false;
  const double allowed = std::isinf(limit()) ? 1.05 : 1 + tie_tolerance;
  const auto [value, energy] = std::max(branch.bound, branches_.front().bound);
  return bound.first > value * allowed || (bound.first >= value && bound.second > energy * allowed);
}

void GroupSearch::take_up(Branch branch) {
  work_ += 100 * std::ssize(chain_.steps);
  if (!branch.detail) branch.detail = std::make_shared<Detail>(choices_->least_traffic(branch.bounds));
  const auto& [traffic, fusion] = *branch.detail;
  std::vector<StepView> views;
  views.reserve(chain_.steps.size());
  for (std::size_t step = 0; step < chain_.steps.size(); ++step)
    views.push_back(relaxed_view(step, branch.bounds, traffic[step]));
  Front<Picks> lower = summed(views, &StepView::lower);
  std::vector<Workload> slices;
  if (fusion && most_promising(lower) != nullptr) {
    slices = aim_.apart ? chain_.steps : fused_steps(chain_, arch_, *fusion);
    for (std::size_t step = 0; step < views.size(); ++step) {
      if (const StepAnswer* answer = shapes_[step]->answer(slices[step].slicing))
        look_at(views[step], *answer, slices[step].slicing);
    }
    offer(*fusion, views);
    lower = summed(views, &StepView::lower);
  }
  const Front<Picks>::Point* best = most_promising(lower);
  if (best == nullptr) return;
  if (can_wait(branch, rank_of(best->cost))) {
    branch.bound = rank_of(best->cost);
  } else if (!fusion) {
    if (hurried() || !relax_slice(branch.bounds, views)) {
      list_choices(branch);
      return;
    }
  } else if (const std::optional<std::size_t> step = step_to_search(views, slices, best->item)) {
    search_step(*step, std::move(slices[*step]), views);
  } else {
    cut_short_ = true;
    return;
  }
  push(std::move(branch));
}

void GroupSearch::list_choices(const Branch& slices) {
  choices_->for_each_fusion(slices.bounds, [&](const Fusion& fusion, const StepTraffic& traffic) {
    push({.bound = hurried() ? Rank{} : std::max(slices.bound, first_bound(traffic)),
          .bounds = slices.bounds,
          .detail = std::make_shared<Detail>(traffic, fusion)});
  });
}

// Says whether there was a step left to relax. A bound that keeps coming up is first tried alone, since that speaks for
// every slice that has it.
bool GroupSearch::relax_slice(const Extents& bounds, const std::vector<StepView>& views) {
  const auto view = std::ranges::find(views, false, &StepView::relaxed_itself);
  if (view == views.end()) return false;
  const auto step = static_cast<std::size_t>(view - views.begin());
  Fusion fusion = choices_->without_residents(bounds);
  for (const Loop& loop : fusion.shared) {
    constexpr int often = 2;
    if (++times_relaxed_[{step, loop.dim, loop.bound}] != often + 1 || fusion.shared.size() == 1) continue;
    relax_step(step, std::move(fused_steps(chain_, arch_, {{loop}})[step]), HUGE_VAL);
    return true;
  }
  const double beside = least_of(view->lower).energy - view->relaxed_energy;
  const double most = resources_for(step, views, Objective::energy).cutoff;
  relax_step(step, std::move(fused_steps(chain_, arch_, fusion)[step]), arch_.static_mw ? HUGE_VAL : most - beside);
  return true;
}

void GroupSearch::relax_step(std::size_t step, Workload slice, double cutoff) {
  // Where energy alone decides, only the near end of the front can matter.
  const bool plain = options_.objective == Objective::energy && !arch_.static_mw;
  const double whole = std::min(aim_.known, limit());
  const double margin = plain && !std::isinf(whole) ? (options_.slack + clearance) * whole : HUGE_VAL;
  search_.emplace(*shapes_[step], StepSearch::Kind::relaxed,
                  with_budget(shapes_[step]->relaxed_request(std::move(slice))),
                  Resources{.cutoff = cutoff, .margin = margin});
}

void GroupSearch::search_step(std::size_t step, Workload slice, const std::vector<StepView>& views) {
  SearchRequest request = shapes_[step]->request(std::move(slice));
  if (request.options.objective == Objective::edp) request.options.objective = Objective::energy;
  // The others' costs are not yet known, and the step may spend their slack too.
  if (aim_.apart && std::isinf(limit()))
    request.options.slack = std::min(max_slack, 1.5 * slack_of(options_) * real(std::ssize(views)));
  const Resources resources = resources_for(step, views, request.options.objective);
  search_.emplace(*shapes_[step], StepSearch::Kind::exact, with_budget(std::move(request)), resources,
                  least_of(views[step].lower));
}

// So that no one search takes all that is left.
SearchRequest GroupSearch::with_budget(SearchRequest request) const {
  request.options.budget = std::max(Count{2}, (options_.budget - work_) / (2 * std::ssize(chain_.steps)));
  return request;
}

// Branches that had to go come up again, now that a better limit lets fewer in.
void GroupSearch::end_round() {
  const bool dropped_some = !std::isinf(least_dropped_) && least_dropped_ <= limit();
  branches_.clear();
  if (dropped_some && limit() < limit_of_round_ && work_ < options_.budget / 2) {
    limit_of_round_ = limit();
    least_dropped_ = HUGE_VAL;
    unlisted_ = unit_extents;
    return;
  }
  cut_short_ = cut_short_ || dropped_some;
  done_ = true;
}

void GroupSearch::step() {
  if (choices_ && !relaxed_) {
    relaxed_ = relax_whole_steps();
  } else if (unlisted_) {
    list_slices();
  } else if (branches_.empty() || branches_.front().bound.first > limit()) {
    end_round();
  } else if (work_ >= options_.budget && !std::isinf(limit())) {
    cut_short_ = done_ = true;
  } else {
    std::ranges::pop_heap(branches_, std::less{});
    Branch branch = std::move(branches_.back());
    branches_.pop_back();
    take_up(std::move(branch));
  }
}

bool GroupSearch::advance(Count work) {
  const Count pause = work_done() + std::min(work, max_budget);
  while (!done_ && work_done() < pause) {
    if (!search_) {
      step();
    } else if (search_->advance(pause - work_done())) {
      work_ = work_done();
      search_.reset();
    }
  }
  return done_;
}

Count GroupSearch::work_done() const { return work_ + (search_ ? search_->work_done() : 0); }

double GroupSearch::progress() const { return done_ ? 1 : std::min(1.0, real(work_done()) / real(options_.budget)); }

}  // namespace loopnest::inline study
