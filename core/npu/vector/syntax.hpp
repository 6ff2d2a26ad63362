// The tensors of a vector statement and their indices, before any axis has a length.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace loopnest::inline npu {

struct TensorUse {
  std::string tensor;
  std::vector<std::size_t> indices;  // positions in VectorSyntax::axes
  bool operator==(const TensorUse&) const = default;
};

struct VectorSyntax {
  std::vector<std::string> axes;  // those on the left in their order, then the reductions as they appear
  std::size_t kept = 0;           // how many are on the left
  std::vector<TensorUse> loads;   // no two alike, and none of what an earlier assignment wrote
  std::vector<TensorUse> stores;
};

// One assignment, or several with the same axes on the left. Throws Error at the path "statement".
VectorSyntax parse_vector_statement(std::string_view text);

}  // namespace loopnest::inline npu
