// The trade between energy and time: the mappings that no other beats in both.
#pragma once

#include <memory>
#include <vector>

#include "base/job.hpp"
#include "search/request.hpp"

namespace loopnest::inline search {
class Mapper;
}  // namespace loopnest::inline search

namespace loopnest::inline study {

struct ParetoResult {
  std::vector<Evaluation> points;  // from the least energy to the fewest cycles
  bool optimal = false;            // proven to be the whole front
  bool operator==(const ParetoResult&) const = default;
};

// Over the request's own space; its objective and `distribution` play no part.
class ParetoJob final : public Job {
 public:
  explicit ParetoJob(SearchRequest request, unsigned threads = 1);
  ParetoJob(const ParetoJob&) = delete;
  ParetoJob(ParetoJob&&) = delete;
  ParetoJob& operator=(const ParetoJob&) = delete;
  ParetoJob& operator=(ParetoJob&&) = delete;
  ~ParetoJob() override;

  bool advance(Count work) override;
  [[nodiscard]] double progress() const override;

  // The front, or the points found so far.
  [[nodiscard]] ParetoResult result() const;

 private:
  std::unique_ptr<Mapper> mapper_;
};

}  // namespace loopnest::inline study
