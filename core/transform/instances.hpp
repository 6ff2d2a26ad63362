// Runs a kernel's loops at a small size, without isl.
#pragma once

#include "transform/kernel.hpp"
#include "transform/request.hpp"

namespace loopnest::inline transform {

inline constexpr std::size_t max_instances = 1300;
inline constexpr std::size_t max_arrows = 8000;

// In the source's order, and without times. Every parameter is `side`, and a loop of more than twice as many iterations
// stops after `side`. The side shrinks until the limits above hold. Two instances that follow each other on an element
// get an arrow for each of the dependences whose kind, statements, array and distance they fit.
IterationSpace source_instances(const Kernel& kernel, const std::vector<Dependence>& dependences, Count side);

}  // namespace loopnest::inline transform
