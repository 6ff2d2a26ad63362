// Spends a search's budget on its spaces in turn, from the one that pads least.
#pragma once

#include <memory>
#include <vector>

#include "search/goal.hpp"
#include "search/resources.hpp"
#include "search/space.hpp"

namespace loopnest::inline search {

class Crew;

class Mapper {
 public:
  enum class Wanted : std::uint8_t { best, front };

  // Throws Error on bad input, and when nothing fits.
  Mapper(SearchRequest request, Wanted wanted, const Resources& resources = {});
  Mapper(const Mapper&) = delete;
  Mapper(Mapper&&) = delete;
  Mapper& operator=(const Mapper&) = delete;
  Mapper& operator=(Mapper&&) = delete;
  ~Mapper();

  // As Job::advance.
  bool advance(Count work);
  [[nodiscard]] double progress() const;

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] const SearchOptions& options() const { return space_.request.options; }
  [[nodiscard]] const SearchGoal& goal() const { return goal_; }
  [[nodiscard]] bool proven() const { return proven_; }
  [[nodiscard]] double lower_bound() const;
  [[nodiscard]] Count work_done() const;

 private:
  void end_part();

  Space space_;
  SearchGoal goal_;
  Count time_work_;
  Resources resources_;
  std::vector<DimSet> parts_;  // the dimensions that each pads, the next last
  std::unique_ptr<Crew> crew_;
  Count spent_ = 0;  // on those that have ended
  double lower_bound_ = 0;
  bool proven_ = false;
};

}  // namespace loopnest::inline search
