// Which statement instances must stay in order, and what a schedule makes of that.
#pragma once

#include <algorithm>
#include <numeric>

#include "transform/program.hpp"

namespace loopnest::inline transform::polyhedral {

// Pairs of instances with no write to their element between them. Keeping all these in order keeps every value.
struct DirectDependence {
  Dependence facts;
  isl::map pairs;  // from the earlier instance to the later
};

// Whether both add terms to one sum, or the like.
inline bool commute(const ElementAccess& a, const ElementAccess& b) {
  return a.reduction != ReductionKind::none && a.reduction == b.reduction;
}

// False only if they share no element, by the GCD test. It spares isl the pairs of statements in an unrolled loop.
inline bool may_meet(const ElementAccess& a, const ElementAccess& b) {
  const auto overlap = [](const SubscriptValues& x, const SubscriptValues& y) {
    const Count stride = std::gcd(x.stride, y.stride);
    return stride == 0 ? x.offset == y.offset : (x.offset - y.offset) % stride == 0;
  };
  return a.array == b.array && std::ranges::equal(a.subscripts, b.subscripts, overlap);
}

// All pairs, however far apart, in which two accesses touch one element and at least one writes it.
struct Conflict {
  const ElementAccess* first = nullptr;
  Dependence facts;  // only its signature, and whether it is a reduction
  isl::map pairs;
};

std::vector<DirectDependence> direct_dependences(const Program& program);

// The program must outlive it.
class Dependences {
 public:
  explicit Dependences(const Program& program);

  // In the order of TransformResult::dependences.
  [[nodiscard]] const std::vector<DirectDependence>& direct() const { return direct_; }

  // Two instances that the schedule swaps, at the smallest sizes. They belong to a reduction only if all such do.
  [[nodiscard]] std::optional<Violation> violation(const Schedule& schedule) const;

  // The direct dependences, with those marked that the schedule violates.
  [[nodiscard]] std::vector<Dependence> judged(const Schedule& schedule) const;

  [[nodiscard]] Carriers carriers(const Schedule& schedule) const;

 private:
  const Program& program_;
  std::vector<Conflict> conflicts_;  // reductions last
  std::vector<DirectDependence> direct_;
};

// The nest's instances in the order of a schedule. See source_instances() for what the side means.
IterationSpace iteration_space(const Kernel& kernel, const Schedule& schedule,
                               const std::vector<DirectDependence>& dependences, Count side);

}  // namespace loopnest::inline transform::polyhedral
