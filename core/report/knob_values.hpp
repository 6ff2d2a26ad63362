// The values of a swept parameter, as people type them.
#pragma once

#include <string_view>
#include <vector>

#include "study/hardware.hpp"

namespace loopnest::inline report {

inline constexpr double least_rate = 0.001;

// Doubling or halving, and ending on `last` itself.
std::vector<KnobValue> value_range(KnobValue first, KnobValue last);

// Lists and ranges, as in "24, 32-512", "8 to 64 KB" or "4x64..64x4". Throws Error.
std::vector<KnobValue> parse_values(Knob knob, std::string_view text);

}  // namespace loopnest::inline report
