#include "npu/duration.hpp"

#include <array>
#include <cmath>
#include <string_view>

#include "base/numbers.hpp"

namespace loopnest::inline npu {

std::string duration_text(double seconds) {
  if (seconds == 0) return "0 s";
  if (seconds >= 1e9) return scientific(seconds) + " s";
  // Each threshold lies where rounding would add a digit.
  if (seconds >= 999.95) return grouped(static_cast<Count>(std::llround(seconds))) + " s";
  constexpr std::array<std::string_view, 5> units{" s", " ms", " µs", " ns", " ps"};
  std::size_t unit = 0;
  for (; seconds < 0.99995 && unit + 1 < units.size(); ++unit) seconds *= 1000;
  const int decimals = 1 + static_cast<int>(seconds < 99.995) + static_cast<int>(seconds < 9.9995);
  return fixed(seconds, decimals).append(units[unit]);
}

}  // namespace loopnest::inline npu
