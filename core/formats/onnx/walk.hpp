// Goes through a model's nodes in order, into its functions and the branches that it takes.
#pragma once

#include "formats/onnx/layer_list.hpp"
#include "formats/onnx/symbols.hpp"

namespace loopnest::inline formats::graph {

// Adds the model's layers. Says whether a shape was taken from the file's declarations. Throws Error.
bool walk(const std::string& file, const onnx::ModelProto& model, const Symbols& symbols, LayerList& layers);

}  // namespace loopnest::inline formats::graph
