// The loop orders of one level, in classes. All that an order decides is which of the level's loops each tensor stays
// put over, so the 5,040 orders of a convolution's level fall into 15 classes.
#pragma once

#include <vector>

#include "search/space.hpp"

namespace loopnest::inline search {

struct OrderClass {
  PerTensor<DimSet> stays{};  // the loops that each tensor stays put over
  double orders = 0;          // how many orders of all dimensions, those of bound 1 included, are in the class
  std::size_t id = 0;         // the same for the same `stays`, counting from 0
};

class OrderClasses {
 public:
  explicit OrderClasses(const Space& space);

  // Of a level whose loops with a bound above 1 are these.
  const std::vector<OrderClass>& of(DimSet loops) {
    if (by_loops_.empty() || by_loops_[loops].empty()) classify(loops);
    return by_loops_[loops];
  }

  // In all classes together.
  [[nodiscard]] double of_a_level() const { return of_a_level_; }

  [[nodiscard]] std::size_t ids() const { return stays_by_id_.size(); }
  [[nodiscard]] const PerTensor<DimSet>& stays(std::size_t id) const { return stays_by_id_[id]; }

  // The loops with a bound above 1, outermost first, in one order of the class.
  [[nodiscard]] std::vector<Loop> ordered_loops(const Extents& bounds, const PerTensor<DimSet>& stays) const;

 private:
  void classify(DimSet loops);

  const Space& space_;
  double of_a_level_;
  std::vector<std::vector<OrderClass>> by_loops_;
  std::vector<PerTensor<DimSet>> stays_by_id_;
};

}  // namespace loopnest::inline search
