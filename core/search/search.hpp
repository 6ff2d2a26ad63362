// The best mapping of a workload on a machine, proven so unless the work budget runs out.
#pragma once

#include <memory>
#include <optional>

#include "base/job.hpp"
#include "search/request.hpp"
#include "search/resources.hpp"

namespace loopnest::inline search {

class Census;
class Mapper;

class SearchJob final : public Job {
 public:
  // Throws Error on bad input, and when nothing fits.
  explicit SearchJob(SearchRequest request, const Resources& resources = {});
  SearchJob(SearchRequest request, unsigned threads) : SearchJob(std::move(request), Resources{threads}) {}
  ~SearchJob() override;

  bool advance(Count work) override;
  [[nodiscard]] double progress() const override;

  // The steps spent on finding the best mapping.
  [[nodiscard]] Count work_done() const;

  // The answer once the job is done; before that, the best so far. There is always one.
  [[nodiscard]] SearchResult result() const;

  // For each pJ/MAC, how many of the distribution's mappings take less. Needs the job done, with its distribution.
  [[nodiscard]] std::vector<double> mappings_below(const std::vector<double>& limits) const;

 private:
  std::unique_ptr<Mapper> mapper_;
  std::unique_ptr<Census> census_;
};

// Runs the job to its end.
SearchResult find_best(const SearchRequest& request);

}  // namespace loopnest::inline search
