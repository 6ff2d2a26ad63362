// Spends a search's budget on its spaces in turn: each choice of bypass, from the space that pads least.
#pragma once

#include <memory>
#include <vector>

#include "base/immovable.hpp"
#include "search/constraints/bypass.hpp"
#include "search/goal.hpp"
#include "search/resources.hpp"

namespace loopnest::inline search {

class Crew;

class Mapper : Immovable {
 public:
  enum class Wanted : std::uint8_t { best, front };

  // Throws Error on bad input, and when nothing fits.
  Mapper(SearchRequest request, Wanted wanted, const Resources& resources = {});
  ~Mapper();

  // As Job::advance.
  bool advance(Count work);
  [[nodiscard]] double progress() const;

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] const SearchOptions& options() const { return space_.request.options; }
  [[nodiscard]] const SearchGoal& goal() const { return goal_; }
  // Whether it has ruled out all that it has not kept. Unless all lies above the cutoff, its choice is then proven.
  [[nodiscard]] bool exhausted() const { return parts_.empty() && unproven_ == HUGE_VAL; }
  [[nodiscard]] bool proven() const;
  [[nodiscard]] double lower_bound() const;
  [[nodiscard]] Count work_done() const;

 private:
  enum class Role : std::uint8_t {
    warm_up,  // pads less than the whole that follows it
    glance,   // rules a choice of bypass out quickly, or gives its bound
    whole,
  };
  struct Part {
    Keeps kept;
    DimSet padded = 0;
    Role role = Role::whole;
    double bound = 0;
  };

  void plan_whole(Part whole);
  void plan_next();
  void begin_part();
  void end_part();

  Space space_;
  SearchGoal goal_;
  Count time_work_;
  Resources resources_;
  double plain_bound_;       // on any mapping
  std::vector<Part> parts_;  // of one choice of bypass, the next last
  Count choices_seen_ = 1;
  std::vector<Part> waiting_;  // the choices that a glance has not ruled out
  std::unique_ptr<Crew> crew_;
  Count spent_ = 0;             // on those that have ended
  double unproven_ = HUGE_VAL;  // the lowest bound of those that the budget cut short
};

}  // namespace loopnest::inline search
