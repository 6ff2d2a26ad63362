// Vector kernels as people type them. Tensors are row-major, and an axis that is missing on the left is a reduction.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.hpp"
#include "npu/vector/kernel.hpp"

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

// Of a kernel's loads, and of its stores.
inline constexpr std::size_t max_vector_accesses = 64;

// Names in `dims` match in any letter case. Throws Error at "statement" or under "dims".
VectorKernel vector_kernel(const VectorStatement& statement);

// Throws Error, under the path "kernel", unless the selector can take it.
void validate(const VectorKernel& kernel);

struct VectorExample {
  std::string name;  // bias-add, transpose, row-sum, column-sum, batch-norm
  VectorStatement statement;
  Message title;
};

std::span<const VectorExample> vector_examples();

// An unknown name is an Error that lists the known ones.
const VectorExample& vector_example(std::string_view name);

}  // namespace loopnest::inline npu
