// The sizes that a model leaves open, which the pass sets.
#pragma once

#include <map>

#include "formats/onnx/node.hpp"
#include "formats/reading.hpp"

namespace loopnest::inline formats::graph {

// Older models list their weights among the inputs too.
std::vector<const onnx::ValueInfoProto*> true_inputs(const onnx::GraphProto& graph);

class Symbols {
 public:
  // Tells the reading which parts of the pass the graph's inputs use, and what was assumed.
  Symbols(const std::string& file, const onnx::GraphProto& graph, const Pass& pass, Reading& reading);

  [[nodiscard]] const std::map<std::string, Value>& inputs() const { return inputs_; }

  // An inner tensor as the file declares it, if that settles its shape.
  [[nodiscard]] std::optional<Value> declared(const std::string& tensor) const;

 private:
  std::map<std::string, Value> inputs_;
  std::map<std::string, Count> sizes_;
  std::map<std::string_view, const onnx::TypeProto*> declared_;
};

}  // namespace loopnest::inline formats::graph
