// The numbers of one mapping, and what an access costs on its machine and in the table of energies.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/arch.hpp"
#include "model/evaluation.hpp"
#include "report/data_table.hpp"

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
  return real(cost.accesses) / real(cost.instances) / real(evaluation.compute_cycles);
}

// With rows for the array and the MAC units, so that the energies add up to the total.
DataTable counts_data(const Evaluation& evaluation, const Workload& workload, const Arch& arch);
// What moves between two levels, for each tensor.
DataTable transfers_data(const Evaluation& evaluation, const Workload& workload, const Arch& arch);
// The cycles by cause, and then what each level's bandwidth allows.
DataTable time_data(const Evaluation& evaluation, const Arch& arch);
DataTable roofline_data(const Evaluation& evaluation, const Arch& arch);

// What passes between a transfer's two levels, in either direction.
inline Count words_moved(const Transfer& transfer) { return transfer.crossing + transfer.refetched; }

struct AccessCost {
  std::string name;
  std::optional<Count> bytes;
  double pj = 0;
};

// Each level, then a hop in the array, then a MAC.
std::vector<AccessCost> access_costs(const Arch& arch);
// The paper's sizes of a register file or an SRAM.
std::vector<AccessCost> tabled_costs(MemoryKind kind);

DataTable costs_data(const Arch& arch);

}  // namespace loopnest::inline report
