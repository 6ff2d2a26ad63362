// Spends a search's budget on passes of branch and bound, so that a search too large to prove still ends with a good
// mapping and a close lower bound.
#pragma once

#include <memory>
#include <vector>

#include "search/descent.hpp"

namespace loopnest::inline search {

class Mapper {
 public:
  enum class Wanted : std::uint8_t { best, front };

  // Throws Error on bad input, and when nothing fits.
  Mapper(SearchRequest request, Wanted wanted);

  // As Job::advance.
  bool advance(Count work);
  [[nodiscard]] double progress() const;

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] const SearchOptions& options() const { return space_.request.options; }
  [[nodiscard]] const SearchGoal& goal() const { return goal_; }
  [[nodiscard]] bool proven() const { return proven_; }
  [[nodiscard]] double lower_bound() const;
  [[nodiscard]] Count work_done() const { return spent_ + (descent_ ? descent_->work() : 0); }

 private:
  struct Pass {
    DimSet padded = 0;  // the part of the space that it covers
    double margin = 1;
    Count work = 0;  // at most
  };

  [[nodiscard]] bool done() const { return next_pass_ == passes_.size(); }
  [[nodiscard]] bool covers_all(const Pass& pass) const { return pass.padded == space_.padded; }
  void add_passes(DimSet padded);
  void end_pass();

  Space space_;
  SearchGoal goal_;
  std::vector<Pass> passes_;
  std::size_t next_pass_ = 0;
  std::unique_ptr<Descent> descent_;
  Count spent_ = 0;  // by the passes that have ended
  double lower_bound_ = 0;
  bool proven_ = false;
};

}  // namespace loopnest::inline search
