// Searches one space within a budget: alone at first and, if that takes long, in parts that threads can share.
//
// The parts are as many with any number of threads, and compare notes only after equal amounts of work. So the answer
// does not depend on the threads.
#pragma once

#include <deque>

#include "search/proof/proof.hpp"
#include "search/resources.hpp"

namespace loopnest::inline search {

class Crew {
 public:
  Crew(Space space, SearchGoal& goal, const Proof::Plan& plan, const Resources& resources);

  // Goes on until it has done about this much work in all, or is over.
  void run_to(Count work);
  [[nodiscard]] bool over() const { return exhausted() || work() >= plan_.budget; }
  [[nodiscard]] bool exhausted() const;
  [[nodiscard]] Count work() const;

  // On the objective, unless the goal holds less.
  [[nodiscard]] double lower_bound() const;

 private:
  void split();
  void run_round();

  SearchGoal& goal_;
  Proof::Plan plan_;
  Resources resources_;
  std::deque<SearchGoal> goals_;  // of the parts after the first
  std::deque<Proof> parts_;
  double bound_alone_ = 0;
};

}  // namespace loopnest::inline search
