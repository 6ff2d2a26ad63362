#include "app/explore/playback.hpp"

#include <algorithm>
#include <cmath>

namespace loopnest::inline app {
namespace {

// Time in which no frame was drawn, as in a hidden window, is not made up.
constexpr double longest_frame = 0.5;

}  // namespace

Count Stride::after(Count cycle, Count steps) const {
  if (steps == 0) return cycle;
  const Count loads =
      (steps > 0 ? ceil_div(cycle, period) : ceil_div(std::max<Count>(cycle - 1, 0), period) + 1) + steps;
  if (loads > cycles / period) return cycles;
  return loads <= 0 ? 0 : (loads - 1) * period + 1;
}

void Player::advance(double now, const Stride& stride, Count speed) {
  owed += std::min(now - seconds, longest_frame) * real(speed);
  seconds = now;
  const double steps = std::floor(owed);
  owed -= steps;
  cycle = stride.after(cycle, static_cast<Count>(steps));
}

}  // namespace loopnest::inline app
