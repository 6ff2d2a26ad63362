// How many distinct words a set of loops touches in a tensor.
#pragma once

#include <span>

#include "model/mapping.hpp"

namespace loopnest::inline model {

// The values 0, step, …, (count − 1) × step.
struct Progression {
  Count step = 1;
  Count count = 1;
};

// The number of distinct sums of one value from each progression. Uses the span as scratch space.
// Where no closed form applies it enumerates, up to 2^24 positions or 2^18 sums; beyond that it throws Error.
// Adds a measure of its effort to `work`, if given.
Count distinct_sums(std::span<Progression> progressions, Count* work = nullptr);

// The words touched while these loops of a nest run and all others stand still.
Count footprint(const Tensor& tensor, std::span<const NestLoop> loops);

}  // namespace loopnest::inline model
