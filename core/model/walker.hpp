// Counts accesses by running the loops and moving every word. For small nests only: it is the formulas' check.
#pragma once

#include <vector>

#include "model/counts.hpp"

namespace loopnest::inline model {

struct WalkedTensor {
  std::vector<Accesses> accesses;  // by level
  std::vector<Count> tiles;        // by level; 0 where the tensor bypasses
  Count hops = 0;
};

// Stops after `cycles`. An output tile is counted whole when it is loaded, its way back included.
WalkedTensor walk(const Workload& workload, const Arch& arch, const Mapping& mapping, TensorId tensor,
                  Count cycles = max_macs);

}  // namespace loopnest::inline model
