// The trade between energy and time: the mappings that no other beats in both.
#pragma once

#include <utility>
#include <vector>

#include "base/job.hpp"
#include "search/mapper.hpp"

namespace loopnest::inline study {

struct ParetoResult {
  std::vector<Evaluation> points;  // from the least energy to the fewest cycles
  bool optimal = false;            // proven to be the whole front
  bool operator==(const ParetoResult&) const = default;
};

// Over the request's own space; its objective and `distribution` play no part.
class ParetoJob final : public Job {
 public:
  explicit ParetoJob(SearchRequest request, unsigned threads = 1)
      : mapper_(std::move(request), Mapper::Wanted::front, Resources{threads}) {}

  bool advance(Count work) override { return mapper_.advance(work); }
  [[nodiscard]] double progress() const override { return mapper_.progress(); }

  // The front, or the points found so far.
  [[nodiscard]] ParetoResult result() const { return {mapper_.goal().kept(), mapper_.proven()}; }

 private:
  Mapper mapper_;
};

}  // namespace loopnest::inline study
