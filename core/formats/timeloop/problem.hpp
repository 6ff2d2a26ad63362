// The workload of a Timeloop `problem`, version 0.3 or 0.4.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/timeloop/yaml.hpp"
#include "model/workload.hpp"

namespace loopnest::inline formats {

// A gemm or a conv where the projections are those of one, and otherwise an einsum.
Workload problem_workload(const Yaml& problem, Reading& reading);

struct Recognized {
  Workload workload;
  std::vector<std::string> names;  // the new name of each of the einsum's dimensions; empty for one that was dropped
};

// The same computation as a gemm or a conv, if it is one. A GEMM's first operand becomes A.
std::optional<Recognized> recognize(const Workload& einsum);

}  // namespace loopnest::inline formats
