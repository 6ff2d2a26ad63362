#include "search/mapper.hpp"

#include <algorithm>
#include <utility>

#include "search/constraints/first_mapping.hpp"
#include "search/proof/crew.hpp"

namespace loopnest::inline search {
namespace {

constexpr Count glance_work = 5000;

SearchGoal first_goal(const Space& space, Mapper::Wanted wanted) {
  Evaluation first = required_first_mapping(space);
  if (wanted == Mapper::Wanted::front) return SearchGoal::front(std::move(first));
  return {space.request.options, std::move(first)};
}

// They matter the less, the less the objective depends on them.
Count work_for_fewest_cycles(const SearchOptions& options, Mapper::Wanted wanted) {
  if (wanted == Mapper::Wanted::front || options.objective == Objective::cycles) return options.budget;
  return options.objective == Objective::edp ? 2'000'000 : 200'000;
}

}  // namespace

Mapper::Mapper(Space space, Wanted wanted, const Resources& resources)
    : space_(std::move(space)),
      goal_(first_goal(space_, wanted)),
      time_work_(work_for_fewest_cycles(options(), wanted)),
      resources_(resources),
      plain_bound_(goal_.rank(least_cost(space_.request.workload, space_.request.arch)).first) {
  goal_.set_margin(resources.margin);
  goal_.set_ceiling(resources.cutoff);
  plan_whole({space_.kept, space_.padded, Role::whole, plain_bound_});
}

Mapper::~Mapper() = default;

// A search begins as those with less padding do, step for step. They are quick, their answers prune well, and wherever
// this one is stopped it is then no worse than they are. A budget of one step asks only for a bound.
void Mapper::plan_whole(Part whole) {
  whole.role = Role::whole;
  parts_ = {whole};
  for (const DimSet padded : {space_.padded & paddable(space_.request.workload, Padding::awkward), DimSet{0}}) {
    if (options().budget > 1 && padded != parts_.back().padded) parts_.push_back({whole.kept, padded, Role::warm_up});
  }
}

// After the machine's own choice of bypass, each other gets a glance. Those left are searched from the lowest bound up.
void Mapper::plan_next() {
  const Count choices = bypass_count(space_);
  if (spent_ >= options().budget) {
    if (choices_seen_ < choices) unproven_ = plain_bound_;
    for (const Part& part : std::exchange(waiting_, {})) unproven_ = std::min(unproven_, part.bound);
    return;
  }
  while (choices_seen_ < choices && parts_.empty()) {
    if (const auto kept = bypass_choice(space_, choices_seen_++))
      parts_ = {{*kept, space_.padded, Role::glance, plain_bound_}};
  }
  if (!parts_.empty() || waiting_.empty()) return;
  const auto lowest = std::ranges::min_element(waiting_, {}, &Part::bound);
  plan_whole(*lowest);
  waiting_.erase(lowest);
}

void Mapper::begin_part() {
  const Part& part = parts_.back();
  const Count budget = options().budget - spent_;
  Proof::Plan plan{.budget = budget, .time_work = std::min(time_work_, budget / 4)};
  if (part.role == Role::glance) plan = {.budget = std::min(budget, glance_work), .in_one_pass = true};
  goal_.ignore_floors(resources_.margin > 0 || part.role == Role::glance || choices_seen_ < bypass_count(space_) ||
                      !waiting_.empty());
  Space space = space_.padding_only(part.padded);
  crew_ =
      std::make_unique<Crew>(options().bypass ? space.keeping(part.kept) : std::move(space), goal_, plan, resources_);
}

void Mapper::end_part() {
  Part part = parts_.back();
  part.bound = std::max(part.bound, crew_->lower_bound());
  if (!crew_->exhausted() && part.role == Role::glance) waiting_.push_back(part);
  if (!crew_->exhausted() && part.role == Role::whole) unproven_ = std::min({unproven_, part.bound, goal_.least()});
  spent_ = std::max(work_done(), part.role == Role::glance ? spent_ + glance_work : 0);
  crew_.reset();
  parts_.pop_back();
  // The whole space gets its opening bound even when a part has taken all the budget.
  if (spent_ >= options().budget && !parts_.empty()) parts_.resize(1);
  if (parts_.empty()) plan_next();
}

Count Mapper::work_done() const { return spent_ + (crew_ ? crew_->work() : 0); }

bool Mapper::advance(Count work) {
  const Count pause = work_done() + std::min(work, max_budget);
  while (work_done() < pause && !parts_.empty()) {
    if (!crew_) begin_part();
    crew_->run_to(pause - spent_);
    if (crew_->over()) end_part();
  }
  return parts_.empty();
}

double Mapper::progress() const {
  return parts_.empty() ? 1 : std::min(1.0, real(work_done()) / real(options().budget));
}

bool Mapper::proven() const { return exhausted() && goal_.least() <= resources_.cutoff; }

double Mapper::lower_bound() const {
  double least = std::min({goal_.least(), resources_.cutoff, unproven_});
  if (parts_.empty()) return least;
  if (choices_seen_ < bypass_count(space_)) return std::min(least, plain_bound_);
  for (const Part& part : waiting_) least = std::min(least, part.bound);
  return std::min(least, std::max(parts_.front().bound, crew_ && parts_.size() == 1 ? crew_->lower_bound() : 0));
}

}  // namespace loopnest::inline search
