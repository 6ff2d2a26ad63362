// An evaluation's cycles, divided by cause.
#pragma once

#include "model/evaluation.hpp"

namespace loopnest {

// These add up to the evaluation's cycles.
struct CycleCauses {
  double useful = 0;   // what the useful MACs would take with every PE busy
  double padding = 0;  // the same for the MACs that padding adds
  double idle = 0;     // lost because some PEs have nothing to do
  double stalled = 0;  // waiting for the bottleneck
};

inline CycleCauses cycle_causes(const Evaluation& evaluation, const Arch& arch) {
  const auto full_array_cycles = [&](Count macs) {
    return static_cast<double>(macs) / static_cast<double>(arch.mac_units());
  };
  return {.useful = full_array_cycles(evaluation.macs),
          .padding = full_array_cycles(evaluation.padded_macs - evaluation.macs),
          .idle = static_cast<double>(evaluation.compute_cycles) - full_array_cycles(evaluation.padded_macs),
          .stalled = static_cast<double>(evaluation.cycles - evaluation.compute_cycles)};
}

// The words a cycle that each copy of a level must serve for the array never to wait on it.
inline double bandwidth_needed(const Evaluation& evaluation, LevelId level) {
  const LevelCost& cost = evaluation.levels[level];
  return static_cast<double>(cost.accesses) / static_cast<double>(cost.instances) /
         static_cast<double>(evaluation.compute_cycles);
}

}  // namespace loopnest
