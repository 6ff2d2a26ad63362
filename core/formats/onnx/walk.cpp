// Goes through a model's nodes in order, into its functions and the branches that it takes.
#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "base/lists.hpp"
#include "formats/onnx/stages.hpp"

namespace loopnest::inline formats::graph {
namespace {

template <typename Proto>
using List = google::protobuf::RepeatedPtrField<Proto>;

// A function's nodes count each time that it is called.
constexpr Count max_walked_bytes = Count{32} << 20;
constexpr Count max_tensors_made = 300'000;
constexpr int max_depth = 32;

// The tensors that the nodes of a graph or a function can name.
struct Scope {
  const Scope* outer = nullptr;  // a branch sees the graph around it
  const Node* call = nullptr;    // in a function, whose nodes may refer to its attributes
  const onnx::FunctionProto* function = nullptr;
  int opset = 0;
  int depth = 0;
  std::unordered_map<std::string, Value> values;

  [[nodiscard]] const Value* find(const std::string& name) const {
    if (const auto found = values.find(name); found != values.end()) return &found->second;
    return outer != nullptr ? outer->find(name) : nullptr;
  }
};

int opset_among(const List<onnx::OperatorSetIdProto>& imports, int otherwise) {
  for (const onnx::OperatorSetIdProto& set : imports) {
    if (set.domain().empty() || set.domain() == "ai.onnx") return static_cast<int>(set.version());
  }
  return otherwise;
}

// A function's node, with the attributes that it leaves to the call.
onnx::NodeProto as_called(const onnx::NodeProto& proto, const Scope& scope) {
  onnx::NodeProto called = proto;
  called.clear_attribute();
  for (const onnx::AttributeProto& attribute : proto.attribute()) {
    const std::string& key = attribute.ref_attr_name();
    const onnx::AttributeProto* value = key.empty() ? &attribute : scope.call->attribute(key);
    if (value == nullptr) value = item_with(scope.function->attribute_proto(), key, &onnx::AttributeProto::name);
    if (value != nullptr) (*called.add_attribute() = *value).set_name(attribute.name());
  }
  return called;
}

class Walker {
 public:
  Walker(const std::string& file, const onnx::ModelProto& model, const Symbols& symbols, LayerList& layers)
      : file_(file), symbols_(symbols), layers_(layers) {
    for (const onnx::FunctionProto& function : model.functions()) {
      functions_[{function.domain(), function.name(), function.overload()}] = &function;
    }
  }

  std::vector<Value> run_graph(const onnx::GraphProto& graph, Scope& scope) {
    for (const onnx::TensorProto& weight : graph.initializer()) scope.values[weight.name()] = value_of(weight);
    for (const onnx::SparseTensorProto& weight : graph.sparse_initializer()) {
      scope.values[weight.values().name()] =
          value_of(weight.values().data_type(), {weight.dims().begin(), weight.dims().end()});
    }
    run_nodes(graph.node(), scope);
    return mapped(graph.output(), [&](const onnx::ValueInfoProto& output) { return copy_of(output.name(), scope); });
  }

  [[nodiscard]] bool used_declarations() const { return used_declarations_; }

 private:
  void spend(std::size_t bytes, Count tensors, int depth) {
    walked_bytes_ += static_cast<Count>(bytes);
    tensors_made_ += tensors;
    if (walked_bytes_ > max_walked_bytes || tensors_made_ > max_tensors_made || depth > max_depth)
      refuse_too_large(file_);
  }

  [[nodiscard]] const Value& named(const std::string& name, const Scope& scope) const {
    if (const Value* value = scope.find(name)) return *value;
    fail("onnx_tensor_missing",
         "{file}: the tensor {tensor} is used before anything gives it. Sort the nodes, or export the model again",
         {{"file", file_}, {"tensor", readable(name)}});
  }

  Value copy_of(const std::string& name, const Scope& scope) {
    spend(name.size(), 1, scope.depth);
    return named(name, scope);
  }

  [[nodiscard]] const onnx::FunctionProto* function_of(const onnx::NodeProto& proto) const {
    const auto found = functions_.find({proto.domain(), proto.op_type(), proto.overload()});
    return found == functions_.end() ? nullptr : found->second;
  }

  void run_nodes(const List<onnx::NodeProto>& nodes, Scope& scope) {
    for (const onnx::NodeProto& proto : nodes) {
      if (scope.call == nullptr) {
        run_node(proto, name_of(proto), scope);
      } else {
        run_node(as_called(proto, scope), readable(scope.call->name + "/" + name_of(proto)), scope);
      }
    }
  }

  void run_node(const onnx::NodeProto& proto, std::string name, Scope& scope) {
    spend(proto.ByteSizeLong(), std::max(1, proto.output_size()), scope.depth);
    Node node{proto, file_, std::move(name)};
    for (const std::string& input : proto.input()) {
      const bool left_out = input.empty() || (scope.call != nullptr && scope.find(input) == nullptr);
      node.inputs.push_back(left_out ? nullptr : &named(input, scope));
    }
    std::vector<Value> outputs = outputs_of(node, scope);
    outputs.resize(static_cast<std::size_t>(proto.output_size()));
    explain(node, outputs, nullptr);
    const bool active =
        std::ranges::any_of(node.inputs, [](const Value* input) { return input != nullptr && input->activation; });
    // A size that was taken from an activation may still shape a weight.
    for (Value& output : outputs) output.activation = output.activation || (active && !output.numbers);
    for (int at = 0; at < proto.output_size(); ++at) {
      scope.values[proto.output(at)] = std::move(outputs[static_cast<std::size_t>(at)]);
    }
  }

  std::vector<Value> outputs_of(const Node& node, const Scope& scope) {
    if (const onnx::FunctionProto* function = function_of(node.proto)) return call(node, *function, scope);
    const Operator kind = operator_named(operator_of(node.proto));
    if (kind.role == Role::refused || node.whole("channels_last", 0) != 0) refuse_operator(node);
    if (multiplies(kind.role)) return {layers_.add(node, kind)};
    if (const onnx::GraphProto* branch = branch_taken(node)) {
      Scope inner{&scope, scope.call, scope.function, scope.opset, scope.depth + 1};
      return run_graph(*branch, inner);
    }
    std::vector<Value> outputs(static_cast<std::size_t>(node.proto.output_size()));
    if (std::ranges::any_of(node.proto.attribute(), &onnx::AttributeProto::has_g)) {
      pass_over_graphs(node, node.proto, scope, scope.depth);
    } else {
      infer(node, kind, scope, outputs);
    }
    layers_.pass(node, kind, outputs);
    return outputs;
  }

  void infer(const Node& node, const Operator& kind, const Scope& scope, std::vector<Value>& outputs) {
    try {
      outputs = inferred_outputs(node, kind, scope.opset);
      fold(node, outputs);
    } catch (const Error& error) {
      outputs.assign(outputs.size(), {});
      explain(node, outputs, std::make_shared<Message>(error.detail()));
      return;
    }
    // The sizes may have been among the external data. After a clash, though, what was declared no longer holds.
    const auto clashed = [](const Value* input) {
      return input != nullptr && input->fault && input->fault->code != "onnx_shape_unknown";
    };
    if (scope.depth > 0 || std::ranges::any_of(node.inputs, clashed)) return;
    for (std::size_t at = 0; at < outputs.size(); ++at) {
      auto declared = outputs[at].shape ? std::nullopt : symbols_.declared(node.proto.output(static_cast<int>(at)));
      if (!declared) continue;
      outputs[at] = std::move(*declared);
      used_declarations_ = true;
    }
  }

  // Gives each output without a shape the first cause: an input's fault, or else this node's.
  static void explain(const Node& node, std::vector<Value>& outputs, std::shared_ptr<const Message> fault) {
    const auto faulty =
        std::ranges::find_if(node.inputs, [](const Value* input) { return input != nullptr && input->fault; });
    if (faulty != node.inputs.end()) fault = (*faulty)->fault;
    for (Value& output : outputs) {
      if (output.shape || output.fault) continue;
      if (!fault) {
        fault = std::make_shared<Message>(message(
            "onnx_shape_unknown",
            "{file}: the shape after the node {node} ({operator}) depends on data that the graph does not hold, "
            "and a later layer needs it. Export the model with fixed sizes, or without that part",
            node.with()));
      }
      output.fault = fault;
    }
  }

  std::vector<Value> call(const Node& node, const onnx::FunctionProto& function, const Scope& scope) {
    Scope inner{nullptr, &node, &function, opset_among(function.opset_import(), scope.opset), scope.depth + 1};
    spend(function.ByteSizeLong(), std::ssize(node.inputs), inner.depth);
    for (int at = 0; at < function.input_size(); ++at) {
      if (const Value* input = node.input(static_cast<std::size_t>(at))) inner.values[function.input(at)] = *input;
    }
    run_nodes(function.node(), inner);
    return mapped(function.output(), [&](const std::string& output) { return copy_of(output, inner); });
  }

  // Of an If whose condition follows from the sizes.
  static const onnx::GraphProto* branch_taken(const Node& node) {
    const Numbers* condition = node.numbers(0);
    if (node.proto.op_type() != "If" || condition == nullptr || condition->size() != 1) return nullptr;
    const onnx::AttributeProto* branch = node.attribute(condition->front() != 0 ? "then_branch" : "else_branch");
    return branch != nullptr ? &branch->g() : nullptr;
  }

  // Nothing says how often the graphs inside this node run, so they must not multiply.
  void pass_over_graphs(const Node& outermost, const onnx::NodeProto& proto, const Scope& scope, int depth) {
    const auto pass_over = [&](const List<onnx::NodeProto>& nodes) {
      for (const onnx::NodeProto& inner : nodes) {
        spend(inner.ByteSizeLong(), 1, depth);
        const Role role = operator_named(operator_of(inner)).role;
        if (function_of(inner) == nullptr && (multiplies(role) || role == Role::refused)) {
          fail(
              "onnx_subgraph",
              "{file}: the node {node} ({operator}) holds the node {inner} ({inner_operator}), and the data decide how "
              "often that runs. Export the model without the loop or the branch",
              outermost.with({{"inner", name_of(inner)}, {"inner_operator", readable(operator_of(inner))}}));
        }
        for (const std::string& input : inner.input()) layers_.keep(scope.find(input));
        pass_over_graphs(outermost, inner, scope, depth + 1);
      }
    };
    if (const onnx::FunctionProto* function = function_of(proto)) pass_over(function->node());
    for (const onnx::AttributeProto& attribute : proto.attribute()) pass_over(attribute.g().node());
  }

  const std::string& file_;
  const Symbols& symbols_;
  LayerList& layers_;
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, const onnx::FunctionProto*> functions_;
  Count walked_bytes_ = 0;
  Count tensors_made_ = 0;
  bool used_declarations_ = false;
};

}  // namespace

bool walk(const std::string& file, const onnx::ModelProto& model, const Symbols& symbols, LayerList& layers) {
  Scope scope{.opset = opset_among(model.opset_import(), 1),
              .values = {symbols.inputs().begin(), symbols.inputs().end()}};
  Walker walker(file, model, symbols, layers);
  for (const Value& output : walker.run_graph(model.graph(), scope)) layers.keep(&output);
  return walker.used_declarations();
}

}  // namespace loopnest::inline formats::graph
