// The shapes of a node's outputs, by the rules of ONNX's own library.
#include <onnx/defs/operator_sets.h>
#include <onnx/defs/schema.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/lists.hpp"
#include "formats/onnx/stages.hpp"

namespace loopnest::inline formats::graph {
namespace {

constexpr int newest_opset = std::numeric_limits<int>::max();
// Sequences of sequences could otherwise grow with every node.
constexpr std::size_t max_type_bytes = 512;

const onnx::OpSchema* schema_of(const std::string& name, int opset) {
  [[maybe_unused]] static const bool registered = [] {
    google::protobuf::SetLogHandler(nullptr);  // its failed assertions are exceptions, and need not be printed too
    onnx::RegisterOnnxOperatorSetSchema();
    return true;
  }();
  return onnx::OpSchemaRegistry::Schema(name, opset);
}

std::optional<onnx::TensorProto> tensor_of(const Value* value, bool as_scalar) {
  if (value == nullptr || !value->numbers) return std::nullopt;
  onnx::TensorProto tensor;
  tensor.set_data_type(value->element_type());
  if (!as_scalar || value->numbers->size() != 1) tensor.mutable_dims()->Add(value->shape->begin(), value->shape->end());
  for (const double number : *value->numbers) {
    if (tensor.data_type() == onnx::TensorProto::INT64) {
      tensor.add_int64_data(to_count(number));
    } else if (tensor.data_type() == onnx::TensorProto::FLOAT) {
      tensor.add_float_data(static_cast<float>(number));
    } else if (tensor.data_type() == onnx::TensorProto::DOUBLE) {
      tensor.add_double_data(number);
    } else {
      tensor.add_int32_data(static_cast<std::int32_t>(to_count(number)));
    }
  }
  return tensor;
}

// What a rule of the library sees of a node.
class RuleContext final : public onnx::InferenceContext {
 public:
  RuleContext(const Node& node, std::vector<const Value*> inputs, std::size_t outputs)
      : node_(node), inputs_(std::move(inputs)), tensors_(inputs_.size()), outputs_(outputs) {}

  const onnx::AttributeProto* getAttribute(const std::string& name) const override { return node_.attribute(name); }
  std::size_t getNumInputs() const override { return inputs_.size(); }
  const onnx::TypeProto* getInputType(std::size_t at) const override {
    return inputs_.at(at) != nullptr ? &inputs_[at]->type : nullptr;
  }
  const onnx::TensorProto* getInputData(std::size_t at) const override {
    // Exporters give Range lists of one number, which runtimes accept.
    if (!tensors_.at(at)) tensors_[at] = tensor_of(inputs_[at], node_.proto.op_type() == "Range");
    return tensors_[at] ? &*tensors_[at] : nullptr;
  }
  const onnx::SparseTensorProto* getInputSparseData(std::size_t /*at*/) const override { return nullptr; }
  const onnx::TensorShapeProto* getSymbolicInput(std::size_t /*at*/) const override { return nullptr; }
  std::size_t getNumOutputs() const override { return outputs_.size(); }
  onnx::TypeProto* getOutputType(std::size_t at) override { return &outputs_.at(at); }
  onnx::GraphInferencer* getGraphAttributeInferencer(const std::string& /*name*/) override { return nullptr; }

 private:
  const Node& node_;
  std::vector<const Value*> inputs_;
  mutable std::vector<std::optional<onnx::TensorProto>> tensors_;
  std::vector<onnx::TypeProto> outputs_;
};

// The library's rules trust a node to be well formed: they divide by these.
constexpr auto positive_attributes =
    std::to_array<std::string_view>({"blocksize", "dilations", "kernel_shape", "strides"});

// They make an axis for each element of these inputs.
constexpr auto size_lists = std::to_array<std::string_view>({"image_shape", "shape", "size", "sizes"});

// And these few read past the end of a list, or divide by an input.
bool is_safe_for_rule(const Node& node) {
  const std::string& name = node.proto.op_type();
  const Numbers* second = node.numbers(1);
  if (name == "MaxRoiPool") return node.wholes("pooled_shape").size() == 2;
  if (name == "OneHot") return second == nullptr || second->size() == 1;
  if (name == "Split") return node.whole("num_outputs", node.proto.output_size()) == node.proto.output_size();
  if (name == "SplitToSequence") return second == nullptr || second->size() != 1 || second->front() >= 1;
  return true;
}

void check_attributes(const Node& node, const onnx::OpSchema& schema) {
  for (const auto& [name, expected] : schema.attributes()) {
    const onnx::AttributeProto* given = node.attribute(name);
    node.require(given != nullptr ? given->type() == expected.type : !expected.required);
    if (given == nullptr || !contains(positive_attributes, name)) continue;
    const Shape amounts = given->type() == onnx::AttributeProto::INT ? Shape{given->i()} : node.wholes(name);
    for (const Count amount : amounts) node.require(amount >= 1 && amount <= max_coefficient);
  }
}

void check_inputs(const Node& node, const onnx::OpSchema& schema, const std::vector<const Value*>& inputs) {
  node.require(std::ssize(inputs) >= schema.min_input());
  for (std::size_t at = 0; at < inputs.size(); ++at) {
    const onnx::OpSchema::FormalParameter& formal = schema.inputs()[std::min(at, schema.inputs().size() - 1)];
    node.require(inputs[at] != nullptr || formal.GetOption() == onnx::OpSchema::Optional);
    const bool sizes = contains(size_lists, formal.GetName()) || schema.Name() == "ConstantOfShape";
    if (sizes && inputs[at] != nullptr) {
      for (const auto& dim : inputs[at]->type.tensor_type().shape().dim()) node.require(dim.dim_value() <= max_numbers);
    }
  }
}

}  // namespace

bool is_standard(const std::string& name) { return schema_of(name, newest_opset) != nullptr; }

std::vector<Value> inferred_outputs(const Node& node, const Operator& kind, int opset) {
  const std::string name = kind.like.empty() ? node.proto.op_type() : std::string(kind.like);
  const onnx::OpSchema* schema = kind.like.empty() ? schema_of(name, opset) : nullptr;
  if (schema == nullptr) schema = schema_of(name, newest_opset);

  std::vector<const Value*> inputs;
  for (std::size_t at = kind.first; at < node.inputs.size() && std::ssize(inputs) < schema->max_input();
       at += kind.step) {
    inputs.push_back(node.inputs[at]);
  }
  std::vector<Value> outputs(static_cast<std::size_t>(node.proto.output_size()));
  const auto untyped = [](const Value* input) {
    return input != nullptr && input->type.value_case() == onnx::TypeProto::VALUE_NOT_SET;
  };
  if (std::ranges::any_of(inputs, untyped)) return outputs;
  node.require(std::ssize(outputs) >= std::max(1, schema->min_output()) && is_safe_for_rule(node));
  check_attributes(node, *schema);
  check_inputs(node, *schema, inputs);

  RuleContext context(node, std::move(inputs), outputs.size());
  try {
    schema->GetTypeAndShapeInferenceFunction()(context);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception&) {
    node.require(false);
  }
  for (std::size_t at = 0; at < outputs.size(); ++at) {
    onnx::TypeProto& type = *context.getOutputType(at);
    if (type.ByteSizeLong() <= max_type_bytes) outputs[at] = value_of(std::move(type));
  }
  // The fourth output of a normalization with a shortcut is their sum.
  if (kind.like == "Identity" && outputs.size() == 4) outputs[3] = outputs[0];
  // The library does not check this, and an export for one batch often has that batch among its constants.
  if (kind.role == Role::reshape && outputs[0].shape && node.inputs[0]->shape) {
    node.require(elements(*outputs[0].shape) == elements(*node.inputs[0]->shape));
  }
  return outputs;
}

}  // namespace loopnest::inline formats::graph
