// The fastest plan, by branch and bound over ranges of tm, tn and split_k.
#pragma once

#include "npu/matmul_request.hpp"

namespace loopnest::inline npu {

// Several hundred times what the built-in chip needs.
inline constexpr Count default_planner_bounds = 1'000'000;

struct Planning {
  BestPlan best;
  Count bounds = 0;  // how many it computed
};

// Throws Error if not even the smallest plan fits.
Planning find_best_plan(const Chip& chip, const MatmulTypes& types, const GemmShape& shape,
                        Count most_bounds = default_planner_bounds);

}  // namespace loopnest::inline npu
