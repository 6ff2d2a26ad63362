// An evaluation's cycles, divided by cause.
#pragma once

#include <array>

#include "model/evaluation.hpp"

namespace loopnest::inline report {

struct CycleCause {
  const char* name;
  double cycles;
};

// What the useful MACs would take with every PE busy, the same for the MACs that padding adds, what is lost because
// some PEs have nothing to do, and the wait for the bottleneck. They add up to the evaluation's cycles.
inline std::array<CycleCause, 4> cycle_causes(const Evaluation& evaluation, const Arch& arch) {
  const auto full_array_cycles = [&](Count macs) { return real(macs) / real(arch.mac_units()); };
  return {{{"useful", full_array_cycles(evaluation.macs)},
           {"padding", full_array_cycles(evaluation.padded_macs - evaluation.macs)},
           {"idle", real(evaluation.compute_cycles) - full_array_cycles(evaluation.padded_macs)},
           {"stalled", real(evaluation.cycles - evaluation.compute_cycles)}}};
}

// The useful ones.
inline double macs_per_cycle(const Evaluation& evaluation, const Arch& arch) {
  return evaluation.throughput * real(arch.mac_units());
}

// The words a cycle that each copy of a level must serve for the array never to wait on it.
inline double bandwidth_needed(const Evaluation& evaluation, LevelId level) {
  const LevelCost& cost = evaluation.levels[level];
  return static_cast<double>(cost.accesses) / static_cast<double>(cost.instances) /
         static_cast<double>(evaluation.compute_cycles);
}

}  // namespace loopnest::inline report
