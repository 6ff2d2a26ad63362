// Percentiles and bins of weighted values.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "search/request.hpp"

namespace loopnest::inline search {

// Mappings of one energy, and enough to build one of them again.
struct Tally {
  double pj_per_mac = 0;
  double weight = 0;  // how many; a whole number, in a sample too
  std::uint64_t origin = 0;
};

// Percentiles interpolate linearly between ranks, as NumPy's do. Counts are multiplied by `scale`.
Distribution summarize(const std::vector<Tally>& tallies, double scale,
                       const std::function<std::string(const Tally&)>& example);

}  // namespace loopnest::inline search
