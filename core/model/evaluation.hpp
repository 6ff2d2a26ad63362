// What one mapping costs, and why.
#pragma once

#include <optional>
#include <vector>

#include "model/chips/systolic.hpp"
#include "model/chips/widths.hpp"
#include "model/counts.hpp"

namespace loopnest::inline model {

// Values within this fraction of each other tie.
inline constexpr double tie_tolerance = 1e-9;

struct LevelCost {
  Count instances = 1;   // copies in use
  Count bytes_used = 0;  // in one copy, double buffering included, rounded up
  Count accesses = 0;    // reads and writes of all tensors, in all copies
  double words = 0;      // the same, each times its width
  double access_pj = 0;  // to read a word
  double write_pj = 0;
  double energy_pj = 0;
  std::vector<double> tensor_pj;  // by tensor
  std::optional<Count> cycles;    // what its bandwidth needs, if it has a limit
  // The roofline: useful MACs for each word accessed here, and the words a cycle that the copies in use can serve,
  // at this share of reads.
  double intensity = 0;
  std::optional<double> bandwidth;
  bool operator==(const LevelCost&) const = default;
};

struct Evaluation {
  Mapping mapping;
  Counts counts;
  std::vector<LevelCost> levels;

  Count macs = 0;         // the useful ones
  Count padded_macs = 0;  // those that run
  bool fits = true;
  std::vector<Message> problems;  // why it does not fit
  std::vector<Message> warnings;  // padding, and sizes far outside the energy table

  double mac_pj = 0;
  double array_pj = 0;
  std::vector<double> tensor_array_pj;  // by tensor
  double static_pj = 0;
  double total_pj = 0;
  double pj_per_mac = 0;

  Count steps = 0;           // the product of all temporal bounds
  Count compute_cycles = 0;  // the same, unless zeros are skipped
  std::optional<SystolicTime> systolic;
  Count cycles = 0;
  std::optional<double> seconds;      // if the machine has a clock
  std::optional<LevelId> bottleneck;  // the level that stalls the array longest, if any does
  Count pes_used = 1;
  double utilization = 0;
  double throughput = 0;

  // What the array takes if it never waits for a memory: computing, and any filling and draining.
  [[nodiscard]] Count array_cycles() const { return systolic ? systolic->cycles : compute_cycles; }
  bool operator==(const Evaluation&) const = default;
};

// A mapping that overflows a memory or an array is still evaluated, with `fits` false. Other bad input throws Error.
Evaluation evaluate(const Workload& workload, const Arch& arch, const Mapping& mapping);
// The same without the checks, which take longer than the rest.
Evaluation evaluate_valid(const Workload& workload, const Arch& arch, const Mapping& mapping);

constexpr double milliwatts(double pj, double seconds) { return pj * 1e-9 / seconds; }
// A MAC is two operations, and one operation a picojoule is one TOPS/W.
constexpr double tops_per_watt(double macs, double pj) { return pj > 0 ? 2 * macs / pj : 0; }

// The words that a level reads and writes for one tensor, which it must keep: its accesses, each times its width.
struct WordsAccessed {
  double read = 0;
  double written = 0;
};
WordsAccessed words_accessed(const Workload& workload, const Arch& arch, const Counts& counts, LevelId level,
                             TensorId tensor);

inline double energy_of(const WordsAccessed& words, const LevelCost& level) {
  return ((words.read + words.written) * level.access_pj) + (words.written * (level.write_pj - level.access_pj));
}

// A hop has the width at the transfer's parent.
double hops_pj(const Workload& workload, const Arch& arch, const Transfer& transfer);

// The room that a tile takes in one copy of its level, double buffering included.
double tile_bytes(const Workload& workload, const Arch& arch, const Counts& counts, LevelId level, TensorId tensor);

// ⌈words / words_per_cycle⌉, reading the rate as the decimal that was typed: 21 words at 0.7 take 30 cycles, not 31.
// The words are those of all `instances` of a level together.
double transfer_cycles(double words, double instances, double words_per_cycle);

// The size of each tile at a level, double buffering included: "A 8 KB, B 512 B" or, if all together are below 1 KB,
// "A 32, B 32, C 8".
std::string tile_bytes_text(const Workload& workload, const Arch& arch, const Evaluation& evaluation, LevelId level);

}  // namespace loopnest::inline model
