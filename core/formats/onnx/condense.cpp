// A model in as few bytes as give the same layers, so that a link can hold it.
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "formats/onnx/stages.hpp"

namespace loopnest::inline formats::graph {
namespace {

class Condenser {
 public:
  // The inputs keep their names, which warnings give.
  explicit Condenser(const onnx::GraphProto& graph) {
    for (const onnx::ValueInfoProto* input : true_inputs(graph)) inputs_.insert(input->name());
  }

  void condense(onnx::GraphProto& graph, bool outermost) {
    keep_if(*graph.mutable_input(), [&](const auto& input) { return inputs_.contains(input.name()); });
    keep_if(*graph.mutable_initializer(), [&](onnx::TensorProto& weight) {
      const std::string name = std::exchange(*weight.mutable_name(), "");
      if (outermost && is_repeat(name, weight.SerializeAsString())) return false;
      weight.set_name(short_name(name));
      return true;
    });
    for (auto& weight : *graph.mutable_sparse_initializer()) shorten(*weight.mutable_values()->mutable_name());
    keep_if(*graph.mutable_node(), [&](onnx::NodeProto& node) { return condense(node, outermost); });
    for (onnx::ValueInfoProto& output : *graph.mutable_output()) {
      shorten(*output.mutable_name());
      output.clear_type();
    }
    for (onnx::ValueInfoProto& tensor : *graph.mutable_value_info()) shorten(*tensor.mutable_name());
  }

 private:
  // In order, and the test may change an entry.
  static void keep_if(auto& list, auto test) {
    int kept = 0;
    for (int at = 0; at < list.size(); ++at) {
      if (test(list[at])) list.SwapElements(kept++, at);
    }
    list.DeleteSubrange(kept, list.size() - kept);
  }

  // Says whether the node is still needed.
  bool condense(onnx::NodeProto& node, bool outermost) {
    const Role role = operator_named(operator_of(node)).role;
    // A function's call, which gives its name to the layers inside, is of no known operator.
    if (multiplies(role) || role == Role::refused) {
      node.set_name(name_of(node));
    } else {
      node.clear_name();
    }
    if (node.domain().empty()) node.clear_domain();
    if (outermost && operator_of(node) == "Constant" && node.output_size() == 1 && node.attribute_size() == 1) {
      if (node.attribute(0).has_t()) node.mutable_attribute(0)->mutable_t()->clear_name();
      if (is_repeat(node.output(0), "=" + node.attribute(0).SerializeAsString())) return false;
    }
    for (std::string& input : *node.mutable_input()) shorten(input);
    for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
      if (attribute.has_g()) condense(*attribute.mutable_g(), false);
    }
    for (std::string& output : *node.mutable_output()) shorten(output);
    return true;
  }

  // If so, the name now stands for the first tensor with this content.
  bool is_repeat(const std::string& name, std::string content) {
    const auto [first, fresh] = constants_.try_emplace(std::move(content));
    if (fresh) first->second = short_name(name);
    names_[name] = first->second;
    return !fresh;
  }

  std::string short_name(const std::string& name) {
    if (name.empty() || inputs_.contains(name)) return name;
    std::string& given = names_[name];
    while (given.empty() || inputs_.contains(given)) given = std::to_string(++count_);
    return given;
  }

  void shorten(std::string& name) { name = short_name(name); }

  std::unordered_set<std::string> inputs_;
  std::unordered_map<std::string, std::string> names_;
  std::unordered_map<std::string, std::string> constants_;
  Count count_ = 0;
};

}  // namespace

void condense(onnx::GraphProto& graph, bool keep_declarations) {
  if (!keep_declarations) graph.clear_value_info();
  Condenser(graph).condense(graph, true);
}

}  // namespace loopnest::inline formats::graph
