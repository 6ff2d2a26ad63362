#include "study/pareto.hpp"

#include "search/mapper.hpp"

namespace loopnest::inline study {

ParetoJob::ParetoJob(SearchRequest request, unsigned threads)
    : mapper_(std::make_unique<Mapper>(std::move(request), Mapper::Wanted::front, Resources{threads})) {}
ParetoJob::~ParetoJob() = default;

bool ParetoJob::advance(Count work) { return mapper_->advance(work); }
double ParetoJob::progress() const { return mapper_->progress(); }
ParetoResult ParetoJob::result() const { return {mapper_->goal().kept(), mapper_->proven()}; }

}  // namespace loopnest::inline study
