// Tells a GEMM or a convolution by how its tensors are indexed, whatever its letters are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/workload.hpp"

namespace loopnest::inline formats {

struct Recognized {
  Workload workload;
  std::vector<std::string> names;  // the new name of each of the einsum's dimensions; empty for one that was dropped
};

// The same computation as a gemm or a conv, if it is one. A GEMM's first operand becomes A.
std::optional<Recognized> recognize(const Workload& einsum);

}  // namespace loopnest::inline formats
