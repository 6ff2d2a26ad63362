#include "study/fusion/step_search.hpp"

#include <algorithm>
#include <limits>

#include "search/constraints/first_mapping.hpp"

namespace loopnest::inline study {
namespace {

constexpr Count work_to_set_up = 5000;

double own_bytes(const Workload& slice, const Arch& arch, const Counts& counts) {
  double bytes = 0;
  for (TensorId id = 0; id < slice.tensors.size(); ++id) {
    if (!slice.slicing.holds(id) && counts.tiles[buffer_level][id])
      bytes += tile_bytes(slice, arch, counts, buffer_level, id);
  }
  return bytes;
}

}  // namespace

StepSearch::StepSearch(StepShape& shape, Kind kind, SearchRequest request, const Resources& resources,
                       const Cost& at_least)
    : shape_(shape), kind_(kind), slicing_(request.workload.slicing), at_least_(at_least) {
  Space space(std::move(request));
  if (first_mapping(space)) mapper_.emplace(std::move(space), Mapper::Wanted::best, resources);
}

Count StepSearch::work_done() const { return work_to_set_up + (mapper_ ? mapper_->work_done() : 0); }

bool StepSearch::advance(Count work) {
  if (mapper_ && !mapper_->advance(work)) return false;
  shape_.remember(mapper_ ? answer() : StepAnswer{.slicing = slicing_}, kind_ == Kind::relaxed);
  return true;
}

StepAnswer StepSearch::answer() const {
  const auto& [slice, arch, dataflow, options] = mapper_->space().request;
  const SearchGoal& goal = mapper_->goal();
  StepAnswer answer{.cut_short = !mapper_->exhausted(), .slicing = slicing_};
  for (const Evaluation& kept : goal.kept()) {
    if (objective_value(kept, options.objective) > goal.most() && !answer.cut_short) continue;
    answer.found.push_back({cost_of(kept), kept.mapping, own_bytes(slice, arch, kept.counts)});
  }
  const double rest = answer.cut_short ? mapper_->lower_bound() : goal.most();
  if (rest < std::numeric_limits<double>::max()) {
    const Cost beyond = options.objective == Objective::cycles ? Cost{0, rest} : Cost{rest, 0};
    answer.beyond = higher_of(beyond, higher_of(least_cost(slice, arch), at_least_));
  }
  return answer;
}

}  // namespace loopnest::inline study
