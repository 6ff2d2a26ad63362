// The workload of a Timeloop `problem`, version 0.3 or 0.4.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/timeloop/yaml.hpp"
#include "model/workload.hpp"

namespace loopnest::inline formats {

// A workload, and the file's names for its parts.
struct Problem {
  Workload workload;        // a gemm or a conv where the projections are those of one, and otherwise an einsum
  Named<std::string> dims;  // in the file's order, with the workload's name; that is empty for one that was dropped
  Named<TensorId> tensors;
  bool assumed = false;  // no file gave it

  // As bits.
  [[nodiscard]] unsigned all_tensors() const { return (1U << workload.tensors.size()) - 1; }
};

inline Named<TensorId> cnn_tensors() { return {{"Inputs", 0}, {"Weights", 1}, {"Outputs", 2}}; }

Problem read_problem(const Yaml& problem, Reading& reading);

struct Recognized {
  Workload workload;
  std::vector<std::string> names;  // the new name of each of the einsum's dimensions; empty for one that was dropped
  bool swapped = false;            // its operands changed places
};

// The same computation as a gemm or a conv, if it is one. A GEMM's first operand becomes A.
std::optional<Recognized> recognize(const Workload& einsum);

}  // namespace loopnest::inline formats
