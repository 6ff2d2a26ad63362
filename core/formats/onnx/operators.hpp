// What an ONNX operator is to the reader.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace loopnest::inline formats::graph {

enum class Role : std::uint8_t {
  // These become layers.
  conv,
  conv_transpose,
  gemm,
  matmul,
  packed_matmul,  // its attributes describe the weight
  einsum,

  element_wise,  // passes an edge on, as a softmax does
  reshape,       // that too, and its elements keep their stored type
  move,          // they keep their stored type, in another order
  measure,       // reads no elements
  other,
  refused,  // multiplies, or is unknown and so might
};

constexpr bool multiplies(Role role) { return role <= Role::einsum; }

struct Operator {
  std::string_view name;
  Role role = Role::other;
  // Where ONNX's library has no shape rule for it: an operator with the same one.
  std::string_view like;
  // Between its operands, where each has a scale and a zero point after it.
  std::size_t step = 1;
  // The input whose element type a layer's output has, if it is given; otherwise `output_type`.
  std::size_t typed_like = 0;
  int output_type = 0;
  std::size_t first = 0;  // operand among the inputs
};

// Whether ONNX's library knows an operator of this name.
bool is_standard(const std::string& name);

// The name is as operator_of gives it.
Operator operator_named(const std::string& name);

}  // namespace loopnest::inline formats::graph
