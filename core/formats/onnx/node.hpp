// A node of an ONNX graph, with what is known of the tensors that it reads.
#pragma once

#include <onnx/onnx_pb.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.hpp"

namespace loopnest::inline formats::graph {

using Shape = std::vector<Count>;
using Numbers = std::vector<double>;

inline constexpr std::size_t max_rank = 16;
// The elements of a tensor this small are followed through the graph, since they may be another's sizes.
inline constexpr Count max_numbers = 128;

// A tensor of the graph.
struct Value {
  onnx::TypeProto type;                  // as far as it is known
  std::optional<Shape> shape;            // if all of it is
  std::shared_ptr<const Message> fault;  // otherwise why not, which matters only if a layer comes to need it
  std::optional<Numbers> numbers;

  int stored_type = 0;                // of its elements before DequantizeLinear, if they come from there
  std::optional<std::size_t> writer;  // the layer whose output it is, but for work on single elements
  bool quantized = false;             // since that layer
  bool activation = false;            // it follows from some layer's output, and so is no weight

  [[nodiscard]] int element_type() const { return type.tensor_type().elem_type(); }
};

// Without a shape unless every size is known, and the sizes are within the limits.
Value value_of(onnx::TypeProto type);
Value value_of(int element_type, const Shape& shape);
Value value_of(const onnx::TensorProto& tensor);

Count elements(const Shape& shape);
// The nearest Count. The end of a slice is often the largest one, which a double rounds up.
Count to_count(double number);
// 0 for a type that is no number.
Count bits_of_type(int element_type);

// A name from the file as UTF-8 of a modest length.
std::string readable(std::string_view name);
// Its own name, or else its first output's.
std::string name_of(const onnx::NodeProto& node);
// "Conv" or "com.microsoft.Gelu"
std::string operator_of(const onnx::NodeProto& node);

struct Node {
  const onnx::NodeProto& proto;
  std::string_view file;
  std::string name;
  std::vector<const Value*> inputs;  // null where one is left out

  [[nodiscard]] const Value* input(std::size_t at) const { return at < inputs.size() ? inputs[at] : nullptr; }
  // Null unless they are known.
  [[nodiscard]] const Numbers* numbers(std::size_t at) const {
    return input(at) != nullptr && input(at)->numbers ? &*input(at)->numbers : nullptr;
  }
  // Throws the input's fault if it has no shape.
  [[nodiscard]] const Shape& shape(std::size_t at) const;

  [[nodiscard]] const onnx::AttributeProto* attribute(std::string_view key) const;
  [[nodiscard]] Count whole(std::string_view key, Count otherwise) const;
  [[nodiscard]] Shape wholes(std::string_view key, Shape otherwise = {}) const;
  [[nodiscard]] std::string text(std::string_view key) const;

  // A message's arguments: {file}, {node}, {operator} and these.
  [[nodiscard]] MessageArgs with(MessageArgs more = {}) const;
  // Throws Error, which lists the inputs' shapes, unless the claim about them holds.
  void require(bool claim) const;
};

[[noreturn]] void refuse_damaged(const std::string& file);
[[noreturn]] void refuse_too_large(const std::string& file);
[[noreturn]] void refuse_operator(const Node& node);

}  // namespace loopnest::inline formats::graph
