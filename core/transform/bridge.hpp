// A mapping is a sequence of loop transformations: this spells it out. It needs no isl.
#pragma once

#include "model/mapping.hpp"
#include "transform/request.hpp"

namespace loopnest::inline transform {

// The workload as a C function of plain loops, with the tiles and the interchange that give the mapping's nest, and a
// mark where each level and each side of an array begins. Padding becomes partial tiles, so only useful MACs run.
TransformRequest mapping_as_code(const Workload& workload, const Arch& arch, const Mapping& mapping);

}  // namespace loopnest::inline transform
