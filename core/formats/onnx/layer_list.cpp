#include "formats/onnx/layer_list.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace loopnest::inline formats::graph {
namespace {

// What a quantized operator accumulates in.
constexpr Count quantized_sum_bits = 32;

Product node_product(const Node& node, const Operator& kind) {
  try {
    if (kind.role == Role::conv) return convolution(node, kind);
    if (kind.role == Role::conv_transpose) return transposed_convolution(node);
    return kind.role == Role::einsum ? einsum_product(node) : matrix_product(node, kind);
  } catch (const Error& error) {
    if (error.detail().code.starts_with("onnx_")) throw;
    fail("onnx_layer_refused", "{file}: the model does not cover the node {node} ({operator}). {reason}",
         node.with({{"reason", error.detail().text}}));
  }
}

int stored_type(const Value& value) { return value.stored_type != 0 ? value.stored_type : value.element_type(); }

Named<Count> operand_bits(const Node& node, const Operator& kind, const Workload& workload) {
  Named<Count> all;
  for (TensorId tensor = 0; tensor < workload.output(); ++tensor) {
    const bool packed = kind.role == Role::packed_matmul && tensor == 1;
    const Count bits = packed ? node.whole("bits", 4) : bits_of_type(stored_type(*node.inputs[tensor * kind.step]));
    node.require(bits >= 1 && bits <= max_bits);
    all.emplace_back(role_or_name(workload, tensor), bits);
  }
  return all;
}

}  // namespace

LayerList::Entry& LayerList::use(const Value& value) {
  Entry& writer = entries_[*value.writer];
  writer.needed_whole = writer.needed_whole || !value.quantized;
  return writer;
}

void LayerList::keep(const Value* value) {
  if (value != nullptr && value->writer) use(*value).layer.kept = true;
}

// An edge names its writer, so no two layers may share a name.
std::string LayerList::unique(const std::string& name) {
  std::string tried = name;
  while (names_.contains(tried)) tried = name + " #" + std::to_string(++names_[name]);
  names_[tried] = 1;
  return tried;
}

Named<std::string> LayerList::edges_into(const Node& node, const Operator& kind, const Product& product) {
  Named<std::string> reads;
  for (std::size_t at = 0; at < node.inputs.size(); ++at) {
    const Value* input = node.inputs[at];
    if (input == nullptr || !input->writer) continue;
    const TensorId tensor = at / kind.step;
    const bool packed = kind.role == Role::packed_matmul && at > 0;
    const bool operand = at % kind.step == 0 && tensor + 1 < product.in_order.size() && !packed;
    Entry& writer = use(*input);
    if (operand && product.in_order[tensor] &&
        (!product.loose_window || (writer.slides && writer.output == input->shape))) {
      reads.emplace_back(role_or_name(product.workloads.front(), tensor), writer.layer.name);
      writer.read = true;
    } else {
      writer.layer.kept = true;
    }
  }
  return reads;
}

Value LayerList::add(const Node& node, const Operator& kind) {
  Product product = node_product(node, kind);
  const Value* typed = node.input(kind.typed_like);
  Value output = value_of(typed != nullptr ? typed->element_type() : kind.output_type, product.output);
  const Count bits = bits_of_type(output.element_type());
  node.require(output.shape && bits > 0);
  output.activation = true;
  const Named<std::string> reads = edges_into(node, kind, product);
  for (Workload& workload : product.workloads) {
    check_layer_count(entries_.size() + 1);
    workload.elements.bits = operand_bits(node, kind, workload);
    workload.weightless = std::ranges::all_of(std::views::iota(TensorId{0}, workload.output()), [&](TensorId tensor) {
      return node.inputs[tensor * kind.step]->activation;
    });
    entries_.push_back({.layer = {unique(node.name), std::move(workload), 1, reads},
                        .output = product.output,
                        .slides = kind.role == Role::conv,
                        .result_bits = bits,
                        .sum_bits = kind.step > 1 ? quantized_sum_bits : bits});
    if (product.in_order.back()) output.writer = entries_.size() - 1;
  }
  return output;
}

void LayerList::pass(const Node& node, const Operator& kind, std::vector<Value>& outputs) {
  if (kind.role == Role::measure) return;
  const Value* first = node.input(0);
  const std::string& name = node.proto.op_type();
  for (Value& output : outputs) {
    if (first == nullptr) break;
    if (name == "DequantizeLinear") output.stored_type = first->element_type();
    if (kind.role == Role::reshape || kind.role == Role::move) output.stored_type = first->stored_type;
  }

  // Of several layers' outputs, the latest goes on. The others come back from memory, as a shortcut does.
  const Value* carried = nullptr;
  if ((kind.role == Role::element_wise || kind.role == Role::reshape) && !outputs.empty() && outputs[0].shape) {
    for (const Value* input : node.inputs) {
      if (input == nullptr || !input->writer || elements(*input->shape) != elements(*outputs[0].shape)) continue;
      if (carried == nullptr || input->writer > carried->writer) carried = input;
      if (kind.role == Role::reshape && carried != first) carried = nullptr;
    }
  }
  for (const Value* input : node.inputs) {
    if (input != nullptr && (carried == nullptr || input->writer != carried->writer)) keep(input);
  }
  if (carried == nullptr) return;
  outputs[0].writer = carried->writer;
  outputs[0].quantized = carried->quantized || name == "QuantizeLinear";
  if (outputs[0].quantized && !carried->quantized) {
    entries_[*carried->writer].quantized_bits = bits_of_type(outputs[0].element_type());
  }
}

void LayerList::move_to(Reading& reading) && {
  for (Entry& entry : entries_) {
    const Count bits = entry.quantized_bits > 0 && !entry.needed_whole ? entry.quantized_bits : entry.result_bits;
    Named<Count>& all = entry.layer.workload.elements.bits;
    all.emplace_back("output", bits);
    if (entry.sum_bits > bits) all.emplace_back("sum", entry.sum_bits);
    entry.layer.kept = entry.layer.kept && entry.read;  // without an edge, it says nothing
    reading.add(std::move(entry.layer));
  }
}

}  // namespace loopnest::inline formats::graph
