#include "search/search.hpp"

#include "search/census/census.hpp"
#include "search/mapper.hpp"

namespace loopnest::inline search {

SearchJob::SearchJob(SearchRequest request, const Resources& resources)
    : mapper_(std::make_unique<Mapper>(Space(std::move(request)), Mapper::Wanted::best, resources)) {}

SearchJob::~SearchJob() = default;

bool SearchJob::advance(Count work) {
  if (census_) return census_->advance(work);
  if (!mapper_->advance(work)) return false;
  if (!mapper_->options().distribution) return true;
  const Space& space = mapper_->space();
  const Evaluation& winner = mapper_->goal().choice();
  census_ = std::make_unique<Census>(space.keeping(keeps_of(space, winner.mapping)), winner);
  return false;
}

double SearchJob::progress() const {
  if (!mapper_->options().distribution) return mapper_->progress();
  constexpr double searching = 0.9;
  return (searching * mapper_->progress()) + (census_ ? (1 - searching) * census_->progress() : 0);
}

Count SearchJob::work_done() const { return mapper_->work_done(); }

SearchResult SearchJob::result() const {
  SearchResult result;
  result.best = mapper_->goal().choice();
  result.optimal = mapper_->proven();
  result.least = mapper_->goal().least();
  result.lower_bound = mapper_->lower_bound();
  if (census_) {
    result.distribution = census_->distributions();
    const bool least_energy = mapper_->options().objective == Objective::energy && mapper_->goal().kept().size() == 1;
    if (result.optimal && least_energy) result.ties = census_->ties();
  }
  return result;
}

std::vector<double> SearchJob::mappings_below(const std::vector<double>& limits) const {
  return census_->mappings_below(limits);
}

SearchResult find_best(const SearchRequest& request) {
  SearchJob job(request);
  finish(job);
  return job.result();
}

}  // namespace loopnest::inline search
