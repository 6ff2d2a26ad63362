// The workload of a Timeloop `problem`, version 0.3 or 0.4.
#pragma once

#include "formats/timeloop/yaml.hpp"

namespace loopnest::inline formats {

// A gemm or a conv where the projections are those of one, and otherwise an einsum.
Workload problem_workload(const Yaml& problem, Reading& reading);

}  // namespace loopnest::inline formats
