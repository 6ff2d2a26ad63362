// Fuses the axes of a vector kernel that memory cannot tell apart.
#pragma once

#include "npu/vector/kernel.hpp"

namespace loopnest::inline npu {

// Neighbours become one if both or neither are reductions, and in every access the outer's stride is the inner's times
// its length. An axis of length 1 has no stride to speak of, and joins a neighbour of its kind. The new name is "b*i".
VectorKernel merge_axes(VectorKernel kernel);

}  // namespace loopnest::inline npu
