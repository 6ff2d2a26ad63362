// The chip's rules of thumb. Breaking one is a warning: the fastest plan for a small shape often must.
#pragma once

#include "npu/matmul.hpp"

namespace loopnest::inline npu {

std::vector<Message> broken_rules(const Chip& chip, const PlanScore& score);

}  // namespace loopnest::inline npu
