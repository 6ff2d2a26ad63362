#include "formats/onnx/symbols.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline formats::graph {
namespace {

using Axes = google::protobuf::RepeatedPtrField<onnx::TensorShapeProto::Dimension>;

// A decoder with a cache has the tokens of this pass, those before them, and their total.
enum class Meaning : std::uint8_t { unknown, batch, tokens, past, total };

const Axes& axes_of(const onnx::ValueInfoProto& tensor) { return tensor.type().tensor_type().shape().dim(); }

// Some exporters write -1.
bool is_open(const onnx::TensorShapeProto::Dimension& axis) { return !axis.has_dim_value() || axis.dim_value() < 0; }

Meaning meaning_of(const std::string& symbol) {
  const std::string name = lower(symbol);
  if (has_text(name, "total") || (has_text(name, "past") && has_text(name, "+"))) return Meaning::total;
  if (has_any_text(name, "+ * /")) return Meaning::unknown;
  if (has_text(name, "batch") || is_one_of(name, "n b bs")) return Meaning::batch;
  if (has_text(name, "encoder")) return Meaning::total;
  if (has_text(name, "past")) return Meaning::past;
  return has_any_text(name, "seq token len") ? Meaning::tokens : Meaning::unknown;
}

// Where the names do not tell, the first axis is the batch, and a sequence's one other open axis is its tokens.
Meaning meaning_by_place(const Axes& axes, int at) {
  const auto named = [&](Meaning meaning) {
    return std::ranges::any_of(axes, [&](const auto& axis) { return meaning_of(axis.dim_param()) == meaning; });
  };
  if (has_any_text(axes[at].dim_param(), "+ * /")) return Meaning::unknown;
  if (at == 0 && !named(Meaning::batch)) return Meaning::batch;
  const bool alone = std::ranges::count_if(axes, is_open) == (is_open(axes[0]) || named(Meaning::batch) ? 2 : 1);
  return axes.size() <= 3 && alone && !named(Meaning::tokens) ? Meaning::tokens : Meaning::unknown;
}

struct OpenAxis {
  const onnx::ValueInfoProto* input;
  int at;
  Meaning meaning;

  [[nodiscard]] const std::string& symbol() const { return axes_of(*input)[at].dim_param(); }
  [[nodiscard]] MessageArgs args(const std::string& file) const {
    return {{"file", file},
            {"input", readable(input->name())},
            {"axis", Count{at}},
            {"symbol", symbol().empty() ? "?" : readable(symbol())}};
  }
};

std::vector<OpenAxis> open_axes(const std::string& file, const std::vector<const onnx::ValueInfoProto*>& inputs,
                                Reading& reading) {
  std::vector<OpenAxis> open;
  std::map<std::string, Meaning> guessed;
  for (const onnx::ValueInfoProto* input : inputs) {
    const Axes& axes = axes_of(*input);
    for (int at = 0; at < axes.size() && std::cmp_less_equal(axes.size(), max_rank); ++at) {
      if (!is_open(axes[at])) continue;
      const std::string& symbol = axes[at].dim_param();
      OpenAxis& axis = open.emplace_back(OpenAxis{input, at, meaning_of(symbol)});
      if (axis.meaning == Meaning::unknown && guessed.contains(symbol)) axis.meaning = guessed[symbol];
      if (axis.meaning != Meaning::unknown) continue;
      axis.meaning = meaning_by_place(axes, at);
      if (!symbol.empty()) guessed[symbol] = axis.meaning;
      if (axis.meaning != Meaning::tokens) continue;
      reading.warn(message("onnx_axis_as_tokens",
                           "{file}: axis {axis} of {input}, \"{symbol}\", is taken for the tokens", axis.args(file)));
    }
  }
  return open;
}

}  // namespace

std::vector<const onnx::ValueInfoProto*> true_inputs(const onnx::GraphProto& graph) {
  std::set<std::string_view> weights;
  for (const onnx::TensorProto& weight : graph.initializer()) weights.insert(weight.name());
  std::vector<const onnx::ValueInfoProto*> inputs;
  for (const onnx::ValueInfoProto& input : graph.input()) {
    if (!weights.contains(input.name())) inputs.push_back(&input);
  }
  return inputs;
}

Symbols::Symbols(const std::string& file, const onnx::GraphProto& graph, const Pass& pass, Reading& reading) {
  const std::vector<const onnx::ValueInfoProto*> inputs = true_inputs(graph);
  const std::vector<OpenAxis> open = open_axes(file, inputs, reading);
  const auto has = [&](Meaning meaning) { return contains(open, meaning, &OpenAxis::meaning); };
  const bool cached = has(Meaning::past);
  const bool fresh = has(Meaning::tokens);
  reading.use({has(Meaning::batch), fresh || cached || has(Meaning::total), fresh && cached});
  // With a cache and no open length of its own, the model takes one token at a time.
  const Count tokens = cached && (pass.phase == Phase::decode || !fresh) ? 1 : pass.tokens;
  const std::map<Meaning, Count> size_of{{Meaning::batch, pass.batch},
                                         {Meaning::tokens, tokens},
                                         {Meaning::past, pass.tokens - tokens},
                                         {Meaning::total, pass.tokens}};

  auto next = open.begin();
  for (const onnx::ValueInfoProto* input : inputs) {
    Shape shape;
    for (const auto& axis : axes_of(*input)) shape.push_back(axis.dim_value());
    std::optional<Message> fault;
    for (; next != open.end() && next->input == input; ++next) {
      if (next->meaning != Meaning::unknown) {
        shape[static_cast<std::size_t>(next->at)] = sizes_[next->symbol()] = size_of.at(next->meaning);
      } else if (!fault) {
        fault = message("onnx_axis_open",
                        "{file}: axis {axis} of {input}, \"{symbol}\", has no size, and is neither the batch nor the "
                        "tokens. Export the model with a fixed size there",
                        next->args(file));
      }
    }
    Value value = value_of(input->type().tensor_type().elem_type(), shape);
    if (!fault && (!value.shape || !input->type().tensor_type().has_shape())) {
      fault = message("onnx_input_unshaped", "{file}: the input {input} has no usable shape; export the model with one",
                      {{"file", file}, {"input", readable(input->name())}});
    }
    inputs_[input->name()] = fault ? Value{.fault = std::make_shared<Message>(*fault)} : std::move(value);
  }
  sizes_.erase("");

  // Where the inputs were opened after the export, what it declared is still for the old sizes.
  bool current = open.empty();
  for (const onnx::ValueInfoProto& tensor : graph.value_info()) {
    declared_[tensor.name()] = &tensor.type();
    for (const auto& axis : axes_of(tensor)) current = current || sizes_.contains(axis.dim_param());
  }
  if (!current) declared_.clear();
}

std::optional<Value> Symbols::declared(const std::string& tensor) const {
  const auto found = declared_.find(tensor);
  if (found == declared_.end() || !found->second->tensor_type().has_shape()) return std::nullopt;
  Shape shape;
  for (const auto& axis : found->second->tensor_type().shape().dim()) {
    if (shape.size() == max_rank || (is_open(axis) && !sizes_.contains(axis.dim_param()))) return std::nullopt;
    shape.push_back(is_open(axis) ? sizes_.at(axis.dim_param()) : axis.dim_value());
  }
  Value value = value_of(found->second->tensor_type().elem_type(), shape);
  return value.shape ? std::optional(std::move(value)) : std::nullopt;
}

}  // namespace loopnest::inline formats::graph
