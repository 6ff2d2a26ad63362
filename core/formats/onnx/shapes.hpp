// The shapes of a node's outputs, by the rules of ONNX's own library.
#pragma once

#include "formats/onnx/node.hpp"
#include "formats/onnx/operators.hpp"

namespace loopnest::inline formats::graph {

// Whether the library knows an operator of this name.
bool is_standard(const std::string& name);

// A value for each output, as far as the inputs settle it. Throws Error if the node cannot take them.
std::vector<Value> inferred_outputs(const Node& node, const Operator& kind, int opset);

}  // namespace loopnest::inline formats::graph
