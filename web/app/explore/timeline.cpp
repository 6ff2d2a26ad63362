#include "app/explore/timeline.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

namespace loopnest::inline app {
namespace {

// ⌊part × to / from⌋, whose product may exceed a Count.
Count rescaled(Count part, Count from, Count to) { return static_cast<Count>(__int128_t{part} * to / from); }

// The least number from 0 to `most` for which a condition holds that then goes on holding; `most` if there is none.
Count least_where(Count most, const auto& holds) {
  const auto numbers = std::views::iota(Count{0}, most);
  return static_cast<Count>(std::ranges::partition_point(numbers, std::not_fn(holds)) - numbers.begin());
}

}  // namespace

Timeline::Timeline(const Evaluation& evaluation)
    : steps_(evaluation.steps),
      compute_cycles_(evaluation.compute_cycles),
      time_(evaluation.systolic.value_or(SystolicTime{.passes = 1, .cycles = evaluation.compute_cycles})) {}

Count Timeline::computed_before(Count pass) const { return rescaled(pass, time_.passes, compute_cycles_); }

Count Timeline::stream_start(Count pass) const {
  const Count each = time_.overlapped ? time_.load : time_.load + time_.skew;
  const Count filling = std::min(saturating_product(pass, each), cycles());
  return time_.load + (time_.overlapped ? std::max(computed_before(pass), filling) : computed_before(pass) + filling);
}

Count Timeline::last_begun(Count cycle) const {
  return least_where(time_.passes - 1, [&](Count pass) { return stream_start(pass + 1) >= cycle; });
}

Count Timeline::computed_by(Count cycle) const {
  if (cycle >= cycles()) return compute_cycles_;
  const Count pass = last_begun(cycle);
  return std::min(computed_before(pass) + std::max<Count>(cycle - stream_start(pass), 0), computed_before(pass + 1));
}

Count Timeline::drained_by(Count cycle) const {
  if (time_.overlapped) return std::max<Count>(cycle - (cycles() - time_.skew), 0);
  const Count pass = last_begun(cycle);
  const Count stream_end = stream_start(pass) + computed_before(pass + 1) - computed_before(pass);
  return std::min(saturating_product(pass, time_.skew), cycles()) +
         std::clamp<Count>(cycle - stream_end, 0, time_.skew);
}

Count Timeline::steps_by(Count cycle) const {
  if (cycle >= cycles()) return steps_;
  const Count pass = last_begun(cycle);
  const Count each = steps_ / time_.passes;
  const Count stream = computed_before(pass + 1) - computed_before(pass);
  // Skipping may leave a pass no cycle at all.
  if (stream == 0) return cycle > stream_start(pass) ? (pass + 1) * each : pass * each;
  return (pass * each) + rescaled(computed_by(cycle) - computed_before(pass), stream, each);
}

Count Timeline::cycle_of(Count step) const {
  return least_where(cycles(), [&](Count cycle) { return steps_by(cycle) >= step; });
}

Count Timeline::spent(Activity activity, Count cycle) const {
  if (activity == Activity::stream) return computed_by(cycle);
  if (activity == Activity::drain) return drained_by(cycle);
  const Count rest = cycle - computed_by(cycle) - drained_by(cycle);
  const Count loading = time_.overlapped ? std::min(rest, time_.load) : rest;
  return activity == Activity::load ? loading : rest - loading;
}

Activity Timeline::activity_in(Count cycle) const {
  for (const Activity activity : {Activity::stream, Activity::wait, Activity::drain}) {
    if (cycle > 0 && spent(activity, cycle) > spent(activity, cycle - 1)) return activity;
  }
  return Activity::load;
}

Count Timeline::pass_in(Count cycle) const {
  return last_begun(cycle) + (cycle > time_.load && activity_in(cycle) == Activity::load ? 1 : 0);
}

Count Timeline::shifted_by(Count cycle) const {
  const Count pass = pass_in(cycle);
  const Count since = cycle - stream_start(pass);
  if (since <= 0) return time_.load + since;
  return time_.overlapped && pass + 1 < time_.passes ? std::min(since, time_.load) : 0;
}

Count Timeline::working(Count cycle, Count nearest, Count farthest) const {
  return computed_by(cycle - nearest) - computed_by(cycle - farthest - 1);
}

}  // namespace loopnest::inline app
