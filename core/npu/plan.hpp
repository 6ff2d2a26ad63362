// How a matrix multiply is cut up for a chip's cube cores.
#pragma once

#include "base/count.hpp"
#include "base/fields.hpp"

namespace loopnest::inline npu {

// One task computes a tm × tn tile of C over one of split_k slices of K, taking tk of it at a time.
struct MatmulPlan {
  Count tm = 16;
  Count tn = 16;
  Count tk = 16;
  Count split_k = 1;
  bool operator==(const MatmulPlan&) const = default;
};

void list_fields(MatmulPlan& plan, auto& field) {
  field("tm", plan.tm, {.required = true, .range = any_size_checked_later});
  field("tn", plan.tn, {.required = true, .range = any_size_checked_later});
  field("tk", plan.tk, {.required = true, .range = any_size_checked_later});
  field("split_k", plan.split_k, {.range = any_size_checked_later});
}

}  // namespace loopnest::inline npu
