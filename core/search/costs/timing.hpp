// Cycles from the totals of the channels: the model's rule, in a form that also takes bounds.
#pragma once

#include <algorithm>

#include "search/costs/tariff.hpp"

namespace loopnest::inline search {

// What is known of a branch's time, besides those totals.
struct Pace {
  double steps = 0;             // at least
  PerChannel<double> copies{};  // of each channel's level, at most
  // The elements of the tile that stays in a systolic array.
  double fewest_held = 1;
  double most_held = 1;
};

class Timing {
 public:
  Timing(const Space& space, const Tariff& tariff);

  // A channel's total t takes at least fixed + t / per_cycle cycles.
  struct Line {
    double fixed = 0;
    double per_cycle = 0;
  };
  [[nodiscard]] Line line(std::size_t channel, const Pace& pace) const {
    if (channel != systolic_channel_) return {0, pace.copies[channel] * words_per_cycle_[channel]};
    if (overlapped_) return {one_fill(pace), pace.copies[channel] / load_steps_};
    return {computing(pace), pace.copies[channel] / ((skew_ / pace.most_held) + load_steps_)};
  }

  // Not yet rounded up. `total_of` gives a channel's.
  [[nodiscard]] double cycles(const Pace& pace, const auto& total_of) const {
    double cycles = array_cycles(pace);
    for (std::size_t channel = 1; channel < channels_; ++channel) {
      const auto [fixed, per_cycle] = line(channel, pace);
      cycles = std::max(cycles, fixed + (total_of(channel) / per_cycle));
    }
    return cycles;
  }
  // With a single pass.
  [[nodiscard]] double array_cycles(const Pace& pace) const { return computing(pace) + one_fill(pace); }
  // That fit into so many cycles.
  [[nodiscard]] double most_steps(double cycles) const { return cycles / timed_share_; }
  [[nodiscard]] double static_pj() const { return static_pj_; }

  // An error in the last digits cannot add a cycle. The library's ceil is a call, unless the build asks for a newer
  // processor.
  static double whole(double cycles) {
    cycles *= 1 - 1e-13;
    if (cycles > real(max_bytes)) return cycles;
    const double below = real(static_cast<Count>(cycles));
    return below < cycles ? below + 1 : below;
  }

 private:
  [[nodiscard]] double computing(const Pace& pace) const { return pace.steps * timed_share_; }
  [[nodiscard]] double one_fill(const Pace& pace) const { return skew_ + (load_steps_ * pace.fewest_held); }

  std::size_t channels_;
  std::size_t systolic_channel_;
  PerChannel<double> words_per_cycle_;
  double timed_share_;  // the cycles of a step, in all slices
  double static_pj_;    // a cycle
  double skew_ = 0;
  double load_steps_ = 0;
  bool overlapped_ = false;
};

inline Timing::Timing(const Space& space, const Tariff& tariff)
    : channels_(tariff.channels),
      systolic_channel_(tariff.systolic_channel),
      words_per_cycle_(tariff.words_per_cycle),
      timed_share_(timed_share(space.request.workload, space.request.arch) *
                   real(slice_count(space.request.workload.slicing))),
      static_pj_(static_pj_per_cycle(space.request.arch)) {
  if (!space.systolic) return;
  skew_ = real(space.systolic->skew);
  load_steps_ = real(space.systolic->load_steps);
  overlapped_ = space.request.arch.levels[tariff.holder].double_buffered;
}

}  // namespace loopnest::inline search
