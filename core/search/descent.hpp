// One pass of branch and bound: depth first, the lowest bound first, with its stack in hand so that it can pause.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/bounds/loop_tree.hpp"

namespace loopnest::inline search {

class Descent {
 public:
  // With a `margin` above 1 it also passes over branches that could improve on the goal by less than that factor.
  Descent(Space space, SearchGoal& goal, double margin, std::size_t table_cells = default_table_cells);

  // Takes one decision, or backs out of one.
  void step();
  [[nodiscard]] bool done() const { return depth_ == 0; }
  [[nodiscard]] Count work() const { return problem_.work; }

  // No mapping that the pass has not yet ruled out, or has passed over, has a lower objective.
  [[nodiscard]] double lower_bound() const;

  // Shows each mapping that the pass reaches, with the bound of every branch on the way to it.
  using Witness = std::function<void(const Evaluation& found, std::span<const Cost> bounds)>;
  void show_to(Witness witness) { witness_ = std::move(witness); }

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
  double margin_;
  ArrayTree arrays_{problem_};
  LoopTree loops_{problem_, arrays_.table()};
  std::vector<Frame> frames_;
  std::vector<Cost> taken_;  // by frame, the bound of the choice that is being followed
  Witness witness_;
  std::size_t depth_ = 0;
  double passed_over_ = HUGE_VAL;
};

}  // namespace loopnest::inline search
