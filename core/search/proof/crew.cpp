#include "search/proof/crew.hpp"

#include <algorithm>
#include <atomic>

#include "base/lists.hpp"
#include "base/parallel.hpp"

namespace loopnest::inline search {
namespace {

constexpr unsigned part_count = 4;
constexpr Count round_work = 250'000;  // for each part

}  // namespace

Crew::Crew(Space space, SearchGoal& goal, const Proof::Plan& plan, const Resources& resources)
    : goal_(goal), plan_(plan), resources_(resources) {
  parts_.emplace_back(std::move(space), goal, plan, resources.memory);
}

bool Crew::exhausted() const { return std::ranges::all_of(parts_, &Proof::exhausted); }

Count Crew::work() const { return sum_of(parts_, &Proof::work); }

double Crew::lower_bound() const {
  double least = HUGE_VAL;
  for (const Proof& part : parts_) least = std::min(least, part.lower_bound());
  return std::max(least, bound_alone_);
}

// The first part goes on from where it is, and the others start afresh with what it has found.
void Crew::split() {
  Proof& first = parts_.front();
  bound_alone_ = first.lower_bound();
  first.keep_to({0, part_count});
  for (unsigned index = 1; index < part_count; ++index) {
    const Proof::Plan plan{
        .budget = plan_.budget / 2, .fewest_cycles = first.fewest_cycles(), .part = {index, part_count}};
    parts_.emplace_back(first.space(), goals_.emplace_back(goal_), plan, resources_.memory / 8);
  }
}

void Crew::run_round() {
  const Count each = std::min(round_work, ceil_div(plan_.budget - work(), part_count));
  std::atomic<std::size_t> next = 0;
  run_on_threads(std::min(resources_.threads, part_count), [&] {
    for (std::size_t index = next++; index < part_count; index = next++)
      parts_[index].run_to(parts_[index].work() + each);
  });
  for (const SearchGoal& goal : goals_) goal_.learn_from(goal);
  for (SearchGoal& goal : goals_) goal.learn_from(goal_);
}

void Crew::run_to(Count work) {
  Proof& first = parts_.front();
  while (!over() && this->work() < work) {
    if (parts_.size() > 1) {
      run_round();
    } else if (first.work() < resources_.work_alone || first.seeks_time()) {
      first.run_to(std::min({work, plan_.budget, std::max(resources_.work_alone, first.work() + 1)}));
    } else {
      split();
    }
  }
}

}  // namespace loopnest::inline search
