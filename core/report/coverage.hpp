// Which mappings a distribution counts. It keeps the best mapping's spatial factors and padding, so it leaves some out
// where the search could choose those.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "search/space.hpp"

namespace loopnest::inline report {

enum class Coverage : std::uint8_t { all, best_array, best_padding, best_array_and_padding };
inline constexpr std::array<std::string_view, 4> coverage_names{"all", "best_array", "best_padding",
                                                                "best_array_and_padding"};

// Of a request that the search has accepted.
inline Coverage coverage_of(const SearchRequest& request) {
  const Space space(request);
  if (space.free_arrays.empty()) return space.padded == 0 ? Coverage::all : Coverage::best_padding;
  return space.padded == 0 ? Coverage::best_array : Coverage::best_array_and_padding;
}

}  // namespace loopnest::inline report
