// The formulas against the walker.
#pragma once

#include <doctest/doctest.h>

#include "model/counts.hpp"
#include "model/walker.hpp"

namespace loopnest {

// The tiles are compared from level `first_tile` inwards.
inline void require_walked(const Workload& workload, const Arch& arch, const Mapping& mapping, LevelId first_tile = 0) {
  const Counts counts = count_accesses(workload, arch, mapping);
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    const WalkedTensor walked = walk(workload, arch, mapping, tensor);
    REQUIRE(counts.hops[tensor] == walked.hops);
    for (LevelId level = 0; level < arch.levels.size(); ++level) {
      const TileCounts counted = counts.tiles[level][tensor].value_or(TileCounts{});
      REQUIRE(Accesses{counted.reads(), counted.writes()} == walked.accesses[level]);
      if (level >= first_tile) REQUIRE(counted.tile == walked.tiles[level]);
    }
  }
}

}  // namespace loopnest
