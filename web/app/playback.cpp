#include "app/playback.hpp"

#include <algorithm>
#include <cmath>

namespace loopnest::inline app {
namespace {

// Time in which no frame was drawn, as in a hidden window, is not made up.
constexpr double longest_frame = 0.5;

}  // namespace

Json encode(const Playback& playback) {
  const Playback usual;
  Json json = Json::object();
  if (playback.cycle != usual.cycle) json.set("cycle", playback.cycle);
  if (playback.step != usual.step) json.set("step", playback.step);
  if (playback.speed != usual.speed) json.set("speed", playback.speed);
  if (playback.explain != usual.explain) json.set("explain", playback.explain);
  return json;
}

Playback decode_playback(const Field& field) {
  Playback playback;
  field.allow({"cycle", "step", "speed", "explain"});
  if (const auto cycle = field.find("cycle")) playback.cycle = cycle->whole(0);
  if (const auto step = field.find("step")) playback.step = step->text();
  if (const auto speed = field.find("speed")) playback.speed = speed->whole(1, max_macs);
  if (const auto explain = field.find("explain")) playback.explain = explain->text();
  return playback;
}

Count Stride::after(Count cycle, Count steps) const {
  if (steps == 0) return cycle;
  const Count loads =
      (steps > 0 ? ceil_div(cycle, period) : ceil_div(std::max<Count>(cycle - 1, 0), period) + 1) + steps;
  if (loads > cycles / period) return cycles;
  return loads <= 0 ? 0 : (loads - 1) * period + 1;
}

void Player::advance(double now, const Stride& stride, Count speed) {
  owed += std::min(now - seconds, longest_frame) * static_cast<double>(speed);
  seconds = now;
  const double steps = std::floor(owed);
  owed -= steps;
  cycle = stride.after(cycle, static_cast<Count>(steps));
}

}  // namespace loopnest::inline app
