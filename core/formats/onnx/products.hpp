// The workloads of the nodes that multiply.
#pragma once

#include "formats/onnx/node.hpp"
#include "formats/onnx/operators.hpp"
#include "model/workload.hpp"

namespace loopnest::inline formats::graph {

struct Product {
  std::vector<Workload> workloads;  // as a rule one; none if a tensor is empty
  Shape output;
  // For each operand and then the output: whether the workload has its elements in the node's order, as an edge needs.
  std::vector<bool> in_order;
  // The workload does not state its input's size, which only a convolution's own axes can then be matched to.
  bool loose_window = false;
};

// Each throws Error.
Product convolution(const Node& node, const Operator& kind);
Product transposed_convolution(const Node& node);
Product matrix_product(const Node& node, const Operator& kind);
Product einsum_product(const Node& node);

}  // namespace loopnest::inline formats::graph
