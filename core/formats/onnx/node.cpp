#include "formats/onnx/node.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "base/names.hpp"
#include "document/json.hpp"

namespace loopnest::inline formats::graph {
namespace {

constexpr std::size_t max_node_name_bytes = 200;
constexpr std::size_t max_shapes_listed = 4;

template <typename Element>
Numbers numbers_in(const onnx::TensorProto& tensor, const auto& listed) {
  if (!tensor.has_raw_data()) return {listed.begin(), listed.end()};
  Numbers numbers;
  const std::string& raw = tensor.raw_data();
  for (std::size_t at = 0; at + sizeof(Element) <= raw.size(); at += sizeof(Element)) {
    Element element{};
    std::memcpy(&element, &raw[at], sizeof(Element));
    numbers.push_back(static_cast<double>(element));
  }
  return numbers;
}

Numbers numbers_in(const onnx::TensorProto& tensor) {
  switch (tensor.data_type()) {
    case onnx::TensorProto::FLOAT:
      return numbers_in<float>(tensor, tensor.float_data());
    case onnx::TensorProto::DOUBLE:
      return numbers_in<double>(tensor, tensor.double_data());
    case onnx::TensorProto::INT32:
      return numbers_in<std::int32_t>(tensor, tensor.int32_data());
    case onnx::TensorProto::INT64:
      return numbers_in<std::int64_t>(tensor, tensor.int64_data());
    case onnx::TensorProto::BOOL:
      return numbers_in<std::uint8_t>(tensor, tensor.int32_data());
    default:
      return {};
  }
}

std::string shape_text(const Value& value) {
  if (!value.shape) return "?";
  return "[" + joined(mapped(*value.shape, [](Count size) { return std::to_string(size); })) + "]";
}

}  // namespace

Value value_of(onnx::TypeProto type) {
  if (!type.tensor_type().has_shape()) return {std::move(type)};
  Shape shape;
  Count extent = 1;
  for (const auto& dim : type.tensor_type().shape().dim()) {
    if (dim.dim_value() < 0) return {};
    if (dim.has_dim_value()) shape.push_back(dim.dim_value());
    extent = saturating_product(extent, std::max<Count>(1, dim.dim_value()));
  }
  const auto rank = static_cast<std::size_t>(type.tensor_type().shape().dim_size());
  if (rank > max_rank || extent > max_bytes) return {};
  return {std::move(type), shape.size() == rank ? std::optional(shape) : std::nullopt};
}

Value value_of(int element_type, const Shape& shape) {
  onnx::TypeProto type;
  type.mutable_tensor_type()->set_elem_type(element_type);
  onnx::TensorShapeProto& dims = *type.mutable_tensor_type()->mutable_shape();
  for (const Count size : shape) dims.add_dim()->set_dim_value(size);
  return value_of(std::move(type));
}

Value value_of(const onnx::TensorProto& tensor) {
  Value value = value_of(tensor.data_type(), {tensor.dims().begin(), tensor.dims().end()});
  Numbers numbers = numbers_in(tensor);
  if (value.shape && std::ssize(numbers) == elements(*value.shape) && std::ssize(numbers) <= max_numbers) {
    value.numbers = std::move(numbers);
  }
  return value;
}

Count elements(const Shape& shape) { return product_of(shape, std::identity()); }

Count to_count(double number) {
  constexpr Count most = std::numeric_limits<Count>::max();
  if (std::abs(number) < real(most)) return static_cast<Count>(number);
  return number > 0 ? most : -most;
}

Count bits_of_type(int element_type) {
  // By TensorProto.DataType, up to INT2.
  constexpr auto bits = std::to_array<Count>(
      {0, 32, 8, 8, 16, 16, 32, 64, 0, 8, 16, 64, 32, 64, 64, 128, 16, 8, 8, 8, 8, 4, 4, 4, 8, 2, 2});
  return element_type >= 0 && element_type < std::ssize(bits) ? bits[static_cast<std::size_t>(element_type)] : 0;
}

std::string readable(std::string_view name) {
  // The end of a long name tells most.
  if (name.size() > max_node_name_bytes) {
    name.remove_prefix(name.size() - max_node_name_bytes);
    while (!name.empty() && continues_character(name.front())) name.remove_prefix(1);
  }
  std::string text(name);
  if (!is_utf8(text)) std::ranges::replace_if(text, [](char byte) { return (byte & 0x80) != 0; }, '?');
  return text;
}

std::string name_of(const onnx::NodeProto& node) {
  return readable(node.name().empty() && node.output_size() > 0 ? node.output(0) : node.name());
}

std::string operator_of(const onnx::NodeProto& node) {
  return node.domain().empty() || node.domain() == "ai.onnx" ? node.op_type() : node.domain() + "." + node.op_type();
}

const Shape& Node::shape(std::size_t at) const {
  const Value* value = input(at);
  if (value != nullptr && value->fault) throw Error(*value->fault);
  require(value != nullptr && value->shape);
  return *value->shape;
}

const onnx::AttributeProto* Node::attribute(std::string_view key) const {
  return item_with(proto.attribute(), key, &onnx::AttributeProto::name);
}

Count Node::whole(std::string_view key, Count otherwise) const {
  const onnx::AttributeProto* found = attribute(key);
  return found != nullptr ? found->i() : otherwise;
}

Shape Node::wholes(std::string_view key, Shape otherwise) const {
  const onnx::AttributeProto* found = attribute(key);
  return found != nullptr ? Shape(found->ints().begin(), found->ints().end()) : std::move(otherwise);
}

std::string Node::text(std::string_view key) const {
  const onnx::AttributeProto* found = attribute(key);
  return found != nullptr ? found->s() : "";
}

MessageArgs Node::with(MessageArgs more) const {
  more.insert(more.begin(), {{"file", std::string(file)}, {"node", name}, {"operator", readable(operator_of(proto))}});
  return more;
}

void Node::require(bool claim) const {
  if (claim) return;
  std::vector<std::string> shapes;
  for (const Value* value : inputs) {
    if (value != nullptr && shapes.size() < max_shapes_listed) shapes.push_back(shape_text(*value));
  }
  fail("onnx_shapes_clash",
       "{file}: the node {node} ({operator}) cannot take inputs of the shapes {shapes}. Use a batch and tokens that "
       "the model allows, or export it again",
       with({{"shapes", joined(shapes)}}));
}

void refuse_damaged(const std::string& file) {
  fail("onnx_damaged", "{file} is not an ONNX model, or is cut short; download or export it again", {{"file", file}});
}

void refuse_too_large(const std::string& file) {
  fail("onnx_too_large",
       "{file}: even without its weights, the graph is too large or too deeply nested; export a part of the model",
       {{"file", file}});
}

void refuse_operator(const Node& node) {
  fail("onnx_operator",
       "{file}: the node {node} is the operator {operator}, whose multiplications cannot be counted. Export the model "
       "with Conv, Gemm, MatMul or Einsum in its place, or without that part",
       node.with());
}

}  // namespace loopnest::inline formats::graph
