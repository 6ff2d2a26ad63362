// The arithmetic on small tensors by which an exported model works out its sizes. ONNX's library follows only part of
// it.
#pragma once

#include "formats/onnx/node.hpp"

namespace loopnest::inline formats::graph {

// Gives its numbers to each output that is small, has a shape, and follows from what is known of the inputs.
void fold(const Node& node, std::vector<Value>& outputs);

}  // namespace loopnest::inline formats::graph
