#include "search/mapper.hpp"

#include <algorithm>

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

}  // namespace

Mapper::Mapper(SearchRequest request, Wanted wanted) : space_(std::move(request)), goal_(first_goal(space_, wanted)) {
  const Arch& arch = space_.request.arch;
  const double macs = real(space_.request.workload.macs());
  lower_bound_ = goal_.rank({macs * mac_pj(arch), macs / real(arch.mac_units())}).first;
  // A search begins as those with less padding do, step for step. They are quick, their answers prune well, and
  // wherever this one is stopped it is then no worse than they are. A budget of one step asks only for a bound.
  if (options().budget > 1) {
    add_passes(0);
    add_passes(space_.padded & paddable(space_.request.workload, Padding::awkward));
  }
  add_passes(space_.padded);
}

// Nearly every search ends in the first of these. One that does not may be stuck in a poor corner, so passes that skip
// small gains look over all the space, and each that ends proves its margin.
void Mapper::add_passes(DimSet padded) {
  if (!passes_.empty() && passes_.back().padded == padded) return;
  const Count budget = options().budget;
  passes_.push_back({padded, 1, budget / 16});
  for (const double margin : {1.2, 1.05, 1.01}) passes_.push_back({padded, margin, budget / 8});
  passes_.push_back({padded, 1, budget});
}

void Mapper::end_pass() {
  const Pass pass = passes_[next_pass_++];
  const bool exhausted = descent_->done() && pass.margin == 1;
  if (covers_all(pass)) lower_bound_ = std::max(lower_bound_, descent_->lower_bound());
  proven_ = exhausted && covers_all(pass);
  spent_ += descent_->work();
  descent_.reset();
  while (exhausted && !done() && passes_[next_pass_].padded == pass.padded) ++next_pass_;
  // The whole space gets its opening bound even when a part has taken all the budget.
  if (spent_ >= options().budget) next_pass_ = passes_.size() - (covers_all(pass) ? 0 : 1);
}

bool Mapper::advance(Count work) {
  while (work > 0 && !done()) {
    const Pass& pass = passes_[next_pass_];
    const Count before = descent_ ? descent_->work() : 0;
    if (!descent_) descent_ = std::make_unique<Descent>(space_.padding_only(pass.padded), goal_, pass.margin);
    const Count limit = std::min(pass.work, options().budget - spent_);
    const Count pause = std::min(limit, before + std::min(work, max_budget));
    while (!descent_->done() && descent_->work() < pause) descent_->step();
    work -= descent_->work() - before;
    if (descent_->done() || descent_->work() >= limit) end_pass();
  }
  return done();
}

double Mapper::progress() const {
  if (done()) return 1;
  return std::min(1.0, real(work_done()) / real(options().budget));
}

double Mapper::lower_bound() const {
  if (proven_) return goal_.least();
  const bool bounding = descent_ && covers_all(passes_[next_pass_]);
  return std::min(goal_.least(), std::max(lower_bound_, bounding ? descent_->lower_bound() : 0));
}

}  // namespace loopnest::inline search
