#include "search/mapper.hpp"

#include <algorithm>

namespace loopnest {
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
         "Nothing fits: the smallest {level} tiles need {needed:bytes} ({tiles}) and {level} holds {bytes:bytes}; add "
         "{lacking} B to it",
         {{"level", level.name},
          {"needed", needed},
          {"tiles", tile_bytes_text(workload, arch, smallest, id)},
          {"bytes", *level.bytes},
          {"lacking", needed - *level.bytes}},
         "arch.levels[" + std::to_string(id) + "].bytes");
  }
  return smallest;
}

Space without_padding(SearchRequest request) {
  request.options.padding = false;
  request.options.fill = Fill::best;
  return Space(std::move(request));
}

}  // namespace

Mapper::Mapper(SearchRequest request, std::optional<Objective> objective)
    : space_(std::move(request)), goal_(objective, smallest_evaluation(space_)) {
  const double macs = real(space_.request.workload.macs());
  lower_bound_ = goal_.rank({macs * space_.request.arch.mac_pj, macs / real(space_.request.arch.mac_units())}).first;
  const Count budget = options().budget;
  // The best without padding is cheap to find, prunes well, and means that padding never loses.
  if (options().padding && budget >= 8) passes_.push_back({false, 1, budget / 8});
  // Nearly every search ends in this pass. One that does not may be stuck in a poor corner, so passes that skip small
  // gains look over the whole space, and each that ends proves its factor.
  passes_.push_back({true, 1, budget / 16});
  for (const double slack : {1.2, 1.05, 1.01}) passes_.push_back({true, slack, budget / 8});
  passes_.push_back({true, 1, budget});
}

void Mapper::start_pass() {
  const Pass& pass = passes_[next_pass_];
  descent_ = std::make_unique<Descent>(pass.whole_space ? space_ : without_padding(space_.request), goal_, pass.slack);
}

void Mapper::end_pass() {
  const Pass& pass = passes_[next_pass_];
  lower_bound_ = lower_bound();
  proven_ = descent_->done() && pass.whole_space && pass.slack == 1;
  spent_ += descent_->work();
  descent_.reset();
  next_pass_ = spent_ < options().budget ? next_pass_ + 1 : passes_.size();
}

bool Mapper::advance(Count work) {
  while (work > 0 && !done()) {
    const Count before = descent_ ? descent_->work() : 0;
    if (!descent_) start_pass();
    const Count limit = std::min(passes_[next_pass_].work, options().budget - spent_);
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
  const double best = goal_.rank(cost_of(found().front())).first;
  if (proven_) return best;
  const bool bounding = descent_ && passes_[next_pass_].whole_space;
  return std::min(best, std::max(lower_bound_, bounding ? descent_->lower_bound() : 0));
}

}  // namespace loopnest
