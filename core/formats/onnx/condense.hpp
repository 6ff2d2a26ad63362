// A model in as few bytes as give the same layers, so that a link can hold it.
#pragma once

#include "formats/onnx/node.hpp"

namespace loopnest::inline formats::graph {

// Tensors get short names, equal constants become one, and only the nodes that name a layer keep their names.
// Condensing the result again changes nothing.
void condense(onnx::GraphProto& graph, bool keep_declarations);

}  // namespace loopnest::inline formats::graph
