// Elements that are not one word wide, or are mostly zero. Counts stay in elements; an element's width, its bits over a
// word's, multiplies the room that it takes, the energy of moving it and its load on a bandwidth.
#pragma once

#include "model/arch.hpp"

namespace loopnest::inline model {

// Whether an entry of `bits` is about the partial sums.
bool names_sums(const Workload& workload, const std::string& entry);

// Throws Error unless each entry of `bits` and `density` names a tensor that can have it, and is in range.
void check_elements(const Workload& workload);

// The output's are those of a finished result.
Count element_bits(const Workload& workload, const Arch& arch, TensorId tensor);
Count sum_bits(const Workload& workload, const Arch& arch);
double density(const Workload& workload, TensorId tensor);

// Of an element that a level reads or writes, or that hops from it. The output moves as partial sums.
double moved_width(const Workload& workload, const Arch& arch, LevelId level, TensorId tensor);

// Of one in a level's room. That differs only for the output in the outermost level, whose last writes have it too.
double stored_width(const Workload& workload, const Arch& arch, LevelId level, TensorId tensor);

// What so many take in one copy of a level, double buffering included.
double room_bytes(const Workload& workload, const Arch& arch, LevelId level, TensorId tensor, double elements);

// The share of the MACs with no zero operand.
double effectual_share(const Workload& workload);

// The share of the array's steps that take a cycle.
inline double timed_share(const Workload& workload, const Arch& arch) {
  return arch.zeros == Zeros::skip ? effectual_share(workload) : 1;
}

// On average, for these widths and zeros.
double mac_pj(const Workload& workload, const Arch& arch);

}  // namespace loopnest::inline model
