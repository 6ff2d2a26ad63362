// One pass of branch and bound: depth first, the lowest bound first, with its stack in hand so that it can pause.
#pragma once

#include <vector>

#include "search/loop_tree.hpp"

namespace loopnest {

class Descent {
 public:
  // With `slack` above 1 it also passes over branches that could improve on the goal by less than that factor.
  Descent(Space space, SearchGoal& goal, double slack, std::size_t table_cells = default_table_cells);

  // Takes one decision, or backs out of one.
  void step();
  [[nodiscard]] bool done() const { return depth_ == 0; }
  [[nodiscard]] Count work() const { return problem_.work; }

  // No mapping that the pass has not yet ruled out, or has passed over, has a lower objective.
  [[nodiscard]] double lower_bound() const;

 private:
  struct Frame {
    LoopTree::Step step;          // unless it is one of the arrays' steps, which come first
    std::vector<Branch> choices;  // those not yet tried, the most promising last
  };

  bool worth_trying(const Cost& bound);
  void descend(std::optional<LoopTree::Step> step);
  void offer(Count last_value);

  Problem problem_;
  SearchGoal& goal_;
  double slack_;
  ArrayTree arrays_{problem_};
  LoopTree loops_{problem_, arrays_.table()};
  std::vector<Frame> frames_;
  std::size_t depth_ = 0;
  double passed_over_ = HUGE_VAL;
};

}  // namespace loopnest
