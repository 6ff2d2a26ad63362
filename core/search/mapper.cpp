#include "search/mapper.hpp"

#include <algorithm>

#include "search/proof/crew.hpp"

namespace loopnest::inline search {
namespace {

// Tiles only grow as loops move inwards, so if this mapping does not fit, none does.
Evaluation smallest_evaluation(const Space& space) {
  const auto& [workload, arch, dataflow, options] = space.request;
  Evaluation smallest = evaluate(workload, arch, space.smallest_mapping());
  for (LevelId id = arch.levels.size(); id-- > 0;) {
    const Level& level = arch.levels[id];
    const Count needed = smallest.levels[id].bytes_used;
    if (needed <= level.bytes.value_or(needed)) continue;
    fail("nothing_fits",
         "Nothing fits: the smallest {level} tiles need {needed:bytes} ({tiles}) and {level} holds {bytes:bytes}, "
         "{lacking:bytes} too few; enlarge {level}",
         {{"level", level.name},
          {"needed", needed},
          {"tiles", tile_bytes_text(workload, arch, smallest, id)},
          {"bytes", *level.bytes},
          {"lacking", needed - *level.bytes}},
         "arch.levels[" + std::to_string(id) + "].bytes");
  }
  return smallest;
}

SearchGoal first_goal(const Space& space, Mapper::Wanted wanted) {
  Evaluation smallest = smallest_evaluation(space);
  if (wanted == Mapper::Wanted::front) return SearchGoal::front(std::move(smallest));
  return {space.request.options, std::move(smallest)};
}

// They matter the less, the less the objective depends on them.
Count work_for_fewest_cycles(const SearchOptions& options, Mapper::Wanted wanted) {
  if (wanted == Mapper::Wanted::front || options.objective == Objective::cycles) return options.budget;
  return options.objective == Objective::edp ? 2'000'000 : 200'000;
}

}  // namespace

Mapper::Mapper(SearchRequest request, Wanted wanted, const Resources& resources)
    : space_(std::move(request)),
      goal_(first_goal(space_, wanted)),
      time_work_(work_for_fewest_cycles(options(), wanted)),
      resources_(resources),
      parts_{space_.padded} {
  goal_.set_ceiling(resources.cutoff);
  const Arch& arch = space_.request.arch;
  const double macs = real(space_.request.workload.macs());
  lower_bound_ = goal_.rank({macs * mac_pj(arch), macs / real(arch.mac_units())}).first;
  // A search begins as those with less padding do, step for step. They are quick, their answers prune well, and
  // wherever this one is stopped it is then no worse than they are. A budget of one step asks only for a bound.
  for (const DimSet part : {space_.padded & paddable(space_.request.workload, Padding::awkward), DimSet{0}}) {
    if (options().budget > 1 && part != parts_.back()) parts_.push_back(part);
  }
}

Mapper::~Mapper() = default;

Count Mapper::work_done() const { return spent_ + (crew_ ? crew_->work() : 0); }

void Mapper::end_part() {
  const bool exhausted = parts_.size() == 1 && crew_->exhausted();
  lower_bound_ = exhausted ? resources_.cutoff : lower_bound();
  proven_ = exhausted && goal_.least() <= resources_.cutoff;
  spent_ = work_done();
  crew_.reset();
  parts_.pop_back();
  // The whole space gets its opening bound even when a part has taken all the budget.
  if (spent_ >= options().budget && !parts_.empty()) parts_.resize(1);
}

bool Mapper::advance(Count work) {
  const Count pause = work_done() + std::min(work, max_budget);
  while (work_done() < pause && !parts_.empty()) {
    if (!crew_) {
      const Count budget = options().budget - spent_;
      const Proof::Plan plan{.budget = budget, .time_work = std::min(time_work_, budget / 4)};
      crew_ = std::make_unique<Crew>(space_.padding_only(parts_.back()), goal_, plan, resources_);
    }
    crew_->run_to(pause - spent_);
    if (crew_->over()) end_part();
  }
  return parts_.empty();
}

double Mapper::progress() const {
  return parts_.empty() ? 1 : std::min(1.0, real(work_done()) / real(options().budget));
}

double Mapper::lower_bound() const {
  if (proven_) return goal_.least();
  const double so_far = crew_ && parts_.size() == 1 ? crew_->lower_bound() : 0;
  return std::min({goal_.least(), resources_.cutoff, std::max(lower_bound_, so_far)});
}

}  // namespace loopnest::inline search
