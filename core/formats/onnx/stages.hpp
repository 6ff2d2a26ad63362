// The reader's stages: a walk that gives each node's outputs their shapes and numbers, and then the model for a link.
#pragma once

#include "formats/onnx/layer_list.hpp"
#include "formats/onnx/symbols.hpp"

namespace loopnest::inline formats::graph {

// Adds the model's layers. Says whether a shape was taken from the file's declarations. Throws Error.
bool walk(const std::string& file, const onnx::ModelProto& model, const Symbols& symbols, LayerList& layers);

// A value for each output, as far as the inputs settle it. Throws Error if the node cannot take them.
std::vector<Value> inferred_outputs(const Node& node, const Operator& kind, int opset);

// Gives its numbers to each output that is small, has a shape, and follows from what is known of the inputs.
void fold(const Node& node, std::vector<Value>& outputs);

// Tensors get short names, equal constants become one, and only the nodes that name a layer keep their names.
// Condensing the result again changes nothing.
void condense(onnx::GraphProto& graph, bool keep_declarations);

}  // namespace loopnest::inline formats::graph
