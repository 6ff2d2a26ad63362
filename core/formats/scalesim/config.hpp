// Reads a SCALE-Sim .cfg: a systolic array, and a memory for each tensor.
#pragma once

#include "formats/machine.hpp"

namespace loopnest::inline formats {

// With the result's options, a search of a GEMM finds SCALE-Sim's folds, and so its cycles without stalls.
MachineResult read_scalesim_config(const SourceFile& file);

}  // namespace loopnest::inline formats
