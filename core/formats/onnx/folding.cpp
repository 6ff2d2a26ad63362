// The arithmetic on small tensors by which an exported model works out its sizes. ONNX's library follows only part of
// it.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "base/lists.hpp"
#include "formats/onnx/stages.hpp"

namespace loopnest::inline formats::graph {
namespace {

using Index = Shape;
using Folded = std::optional<Numbers>;

// The element at this index, whose last axes are the tensor's. An axis of one element is broadcast.
double element_at(const Node& node, const Value& value, const Index& index) {
  const Shape& shape = *value.shape;
  node.require(shape.size() <= index.size());
  Count offset = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const Count at = shape[axis] == 1 ? 0 : index[index.size() - shape.size() + axis];
    node.require(at >= 0 && at < shape[axis]);
    offset = (offset * shape[axis]) + at;
  }
  return (*value.numbers)[static_cast<std::size_t>(offset)];
}

Numbers tabulated(const Shape& shape, const std::function<double(Index)>& element) {
  Numbers numbers;
  for (Count offset = 0; offset < elements(shape); ++offset) {
    Index index(shape.size());
    Count rest = offset;
    for (std::size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) index[axis] = rest % shape[axis];
    numbers.push_back(element(std::move(index)));
  }
  return numbers;
}

// A negative one counts from the end.
Count from_start(Count at, Count size) { return at < 0 ? at + size : at; }

std::size_t axis_among(const Node& node, Count axis, const Shape& shape) {
  const Count at = from_start(axis, std::ssize(shape));
  node.require(at >= 0 && at < std::ssize(shape));
  return static_cast<std::size_t>(at);
}

// An input in newer versions of the operator, and an attribute in older ones.
Shape listed(const Node& node, std::size_t input, std::string_view attribute, Shape otherwise = {}) {
  const Value* value = node.input(input);
  return value != nullptr ? mapped(*value->numbers, to_count) : node.wholes(attribute, std::move(otherwise));
}

Shape counting(std::size_t size) {
  Shape counted(size);
  std::iota(counted.begin(), counted.end(), 0);
  return counted;
}

Folded constant(const Node& node, const Shape& /*shape*/) {
  if (node.proto.attribute_size() != 1) return std::nullopt;
  const onnx::AttributeProto& value = node.proto.attribute(0);
  if (value.name() == "value") return value_of(value.t()).numbers;
  if (value.name() == "value_int") return Numbers{real(value.i())};
  if (value.name() == "value_float") return Numbers{value.f()};
  if (value.name() == "value_ints") return Numbers(value.ints().begin(), value.ints().end());
  return Numbers(value.floats().begin(), value.floats().end());
}

Folded filled(const Node& node, const Shape& shape) {
  const onnx::AttributeProto* value = node.attribute("value");
  const Folded fill = value != nullptr ? value_of(value->t()).numbers : Numbers{0};
  if (!fill || fill->size() != 1) return std::nullopt;
  return Numbers(static_cast<std::size_t>(elements(shape)), fill->front());
}

Folded measured(const Node& node, const Shape& shape) {
  const Shape& sizes = node.shape(0);
  if (node.proto.op_type() == "Size") return Numbers{real(elements(sizes))};
  const Count start = std::clamp<Count>(from_start(node.whole("start", 0), std::ssize(sizes)), 0, std::ssize(sizes));
  node.require(start + elements(shape) <= std::ssize(sizes));
  return Numbers(sizes.begin() + start, sizes.begin() + start + elements(shape));
}

Folded unchanged(const Node& node, const Shape& /*shape*/) { return node.inputs[0]->numbers; }

Folded expanded(const Node& node, const Shape& shape) {
  return tabulated(shape, [&](const Index& index) { return element_at(node, *node.inputs[0], index); });
}

Folded gathered(const Node& node, const Shape& shape) {
  const auto axis = static_cast<std::ptrdiff_t>(axis_among(node, node.whole("axis", 0), node.shape(0)));
  const Count length = node.shape(0).begin()[axis];
  return tabulated(shape, [&](Index index) {
    const auto first = index.begin() + axis;
    const auto last = first + std::ssize(node.shape(1));
    const Count at = from_start(to_count(element_at(node, *node.inputs[1], {first, last})), length);
    index.insert(index.erase(first, last), at);
    return element_at(node, *node.inputs[0], index);
  });
}

Folded sliced(const Node& node, const Shape& shape) {
  const Shape starts = listed(node, 1, "starts");
  const Shape axes = listed(node, 3, "axes", counting(starts.size()));
  const Shape steps = listed(node, 4, "steps", Shape(starts.size(), 1));
  node.require(axes.size() == starts.size() && steps.size() == starts.size());
  return tabulated(shape, [&](Index index) {
    for (std::size_t at = 0; at < starts.size(); ++at) {
      const std::size_t axis = axis_among(node, axes[at], shape);
      const Count length = node.shape(0).at(axis);
      const Count start = std::min(std::max<Count>(from_start(starts[at], length), 0), length - 1);
      index[axis] = start + (std::clamp<Count>(index[axis], 0, length) * std::clamp(steps[at], -length, length));
    }
    return element_at(node, *node.inputs[0], index);
  });
}

Folded concatenated(const Node& node, const Shape& shape) {
  const std::size_t axis = axis_among(node, node.whole("axis", 0), shape);
  return tabulated(shape, [&](Index index) {
    std::size_t part = 0;
    for (;; ++part) {
      node.require(node.shape(part).size() == shape.size());
      if (index[axis] < node.shape(part)[axis]) break;
      index[axis] -= node.shape(part)[axis];
    }
    return element_at(node, *node.inputs[part], index);
  });
}

Folded transposed(const Node& node, const Shape& shape) {
  const Shape forwards = counting(shape.size());
  const Shape order = node.wholes("perm", {forwards.rbegin(), forwards.rend()});
  node.require(std::ranges::is_permutation(order, forwards));
  return tabulated(shape, [&](const Index& index) {
    Index source(index.size());
    for (std::size_t axis = 0; axis < index.size(); ++axis) source[static_cast<std::size_t>(order[axis])] = index[axis];
    return element_at(node, *node.inputs[0], source);
  });
}

Folded ranged(const Node& node, const Shape& shape) {
  return tabulated(shape, [&](const Index& index) {
    return element_at(node, *node.inputs[0], {0}) + (real(index.at(0)) * element_at(node, *node.inputs[2], {0}));
  });
}

Folded chosen(const Node& node, const Shape& shape) {
  return tabulated(shape, [&](const Index& index) {
    return element_at(node, *node.inputs[element_at(node, *node.inputs[0], index) != 0 ? 1 : 2], index);
  });
}

using Unary = double (*)(double);
using Binary = double (*)(double, double);

constexpr double truth(bool holds) { return holds ? 1 : 0; }

const std::map<std::string_view, Unary>& unary_rules() {
  static const std::map<std::string_view, Unary> rules{
      {"Abs", [](double a) { return std::abs(a); }},     {"Ceil", [](double a) { return std::ceil(a); }},
      {"Floor", [](double a) { return std::floor(a); }}, {"Neg", [](double a) { return -a; }},
      {"Not", [](double a) { return truth(a == 0); }},   {"Reciprocal", [](double a) { return 1 / a; }},
      {"Round", [](double a) { return std::rint(a); }},  {"Sqrt", [](double a) { return std::sqrt(a); }}};
  return rules;
}

const std::map<std::string_view, Binary>& binary_rules() {
  static const std::map<std::string_view, Binary> rules{
      {"Add", [](double a, double b) { return a + b; }},
      {"Sum", [](double a, double b) { return a + b; }},
      {"Sub", [](double a, double b) { return a - b; }},
      {"Mul", [](double a, double b) { return a * b; }},
      {"Prod", [](double a, double b) { return a * b; }},  // for ReduceProd
      {"Div", [](double a, double b) { return a / b; }},
      {"Mod", [](double a, double b) { return a - (b * std::floor(a / b)); }},
      {"Pow", [](double a, double b) { return std::pow(a, b); }},
      {"Min", [](double a, double b) { return std::min(a, b); }},
      {"Max", [](double a, double b) { return std::max(a, b); }},
      {"And", [](double a, double b) { return truth(a != 0 && b != 0); }},
      {"Or", [](double a, double b) { return truth(a != 0 || b != 0); }},
      {"Equal", [](double a, double b) { return truth(a == b); }},
      {"Less", [](double a, double b) { return truth(a < b); }},
      {"LessOrEqual", [](double a, double b) { return truth(a <= b); }},
      {"Greater", [](double a, double b) { return truth(a > b); }},
      {"GreaterOrEqual", [](double a, double b) { return truth(a >= b); }}};
  return rules;
}

Folded combined(const Node& node, const Shape& shape, Binary rule) {
  if (node.whole("fmod", 0) != 0) rule = [](double a, double b) { return std::fmod(a, b); };
  return tabulated(shape, [&](const Index& index) {
    double result = element_at(node, *node.inputs[0], index);
    for (std::size_t at = 1; at < node.inputs.size(); ++at)
      result = rule(result, element_at(node, *node.inputs[at], index));
    return result;
  });
}

// Only to a single number.
Folded reduced(const Node& node, Binary rule) {
  const Numbers& all = *node.inputs[0]->numbers;
  if (all.empty()) return std::nullopt;
  return Numbers{std::accumulate(all.begin() + 1, all.end(), all.front(), rule)};
}

Folded folded(const Node& node, const Shape& shape) {
  static const std::map<std::string_view, Folded (*)(const Node&, const Shape&)> rules{
      {"Cast", unchanged},       {"Concat", concatenated}, {"Constant", constant}, {"ConstantOfShape", filled},
      {"Expand", expanded},      {"Gather", gathered},     {"Range", ranged},      {"Slice", sliced},
      {"Transpose", transposed}, {"Where", chosen}};
  const std::string name = operator_of(node.proto);
  const Role role = operator_named(name).role;
  const auto known = [](const Value* input) { return input == nullptr || input->numbers; };
  if (role == Role::measure) return node.inputs[0]->shape ? measured(node, shape) : std::nullopt;
  if (role == Role::reshape || name == "CastLike") return unchanged(node, shape);
  if (!std::ranges::all_of(node.inputs, known)) return std::nullopt;
  if (const auto rule = rules.find(name); rule != rules.end()) return rule->second(node, shape);
  if (const auto rule = unary_rules().find(name); rule != unary_rules().end()) {
    return mapped(*node.inputs[0]->numbers, rule->second);
  }
  constexpr std::string_view reduce = "Reduce";
  const bool reduces = name.starts_with(reduce);
  const auto rule = binary_rules().find(std::string_view(name).substr(reduces ? reduce.size() : 0));
  if (rule == binary_rules().end()) return std::nullopt;
  return reduces ? reduced(node, rule->second) : combined(node, shape, rule->second);
}

// As the output's type holds them.
void give(Value& output, Folded numbers) {
  if (!numbers || std::ssize(*numbers) != elements(*output.shape)) return;
  for (double& number : *numbers) {
    switch (output.element_type()) {
      case onnx::TensorProto::INT32:
      case onnx::TensorProto::INT64:
        if (!std::isfinite(number)) return;
        number = std::trunc(number);
        break;
      case onnx::TensorProto::FLOAT:
        number = static_cast<float>(number);
        break;
      case onnx::TensorProto::BOOL:
        number = truth(number != 0);
        break;
      case onnx::TensorProto::DOUBLE:
        break;
      default:
        return;
    }
  }
  output.numbers = std::move(numbers);
}

bool is_small(const Value& value) { return value.shape && elements(*value.shape) <= max_numbers; }

// Only a list is followed.
void split_list(const Node& node, std::vector<Value>& outputs) {
  const Value& list = *node.inputs[0];
  if (!list.numbers || list.shape->size() != 1) return;
  auto next = list.numbers->begin();
  for (Value& output : outputs) {
    if (!is_small(output) || elements(*output.shape) > list.numbers->end() - next) return;
    const auto first = std::exchange(next, next + static_cast<std::ptrdiff_t>(elements(*output.shape)));
    give(output, Numbers(first, next));
  }
}

}  // namespace

void fold(const Node& node, std::vector<Value>& outputs) {
  if (outputs.empty() || !is_small(outputs[0])) return;
  if (node.proto.op_type() == "Split") {
    split_list(node, outputs);
  } else {
    give(outputs[0], folded(node, *outputs[0].shape));
  }
}

}  // namespace loopnest::inline formats::graph
