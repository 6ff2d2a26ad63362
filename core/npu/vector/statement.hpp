// Vector kernels as people type them. Tensors are row-major, and an axis that is missing on the left is a reduction.
#pragma once

#include <span>
#include <string_view>

#include "base/message.hpp"
#include "npu/vector/kernel.hpp"

namespace loopnest::inline npu {

// Of a kernel's loads, and of its stores.
inline constexpr std::size_t max_vector_accesses = 64;

// Those that need a length, in the kernel's order. Throws Error at the path "statement".
std::vector<std::string> vector_statement_axes(std::string_view text);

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
