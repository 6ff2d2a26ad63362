#include "search/census/statistics.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "base/lists.hpp"
#include "search/sets.hpp"

namespace loopnest::inline search {
namespace {

constexpr std::size_t bin_count = 64;
constexpr std::size_t most_guesses = 2048;

using BinId = std::uint16_t;  // not a byte, whose stores the compiler must take to change anything

// By square roots, which unlike pow give the same digits on every platform.
std::vector<Bin> empty_bins(double min, double max) {
  if (min <= 0 || max <= min * (1 + tie_tolerance)) return {{.from = min, .to = max, .count = 0, .example = {}}};
  double ratio = max / min;
  for (std::size_t n = 1; n < bin_count; n *= 2) ratio = std::sqrt(ratio);
  std::vector<Bin> bins(bin_count);
  for (Bin& bin : bins) {
    bin.from = min;
    bin.to = min *= ratio;
  }
  bins.back().to = max;
  return bins;
}

// Finds a value's bin without a search: the bits of a positive double rise with it, and so index a table of guesses.
class BinFinder {
 public:
  explicit BinFinder(const std::vector<Bin>& bins) : first_(bits(bins.front().from)) {
    if (bins.size() == 1) return;
    for (std::size_t bin = 0; bin + 1 < bins.size(); ++bin) ends_[bin] = bins[bin].to;
    const std::uint64_t range = bits(bins.back().to) - first_;
    while (range >> shift_ >= most_guesses) ++shift_;
    for (std::size_t slot = 1; slot <= range >> shift_; ++slot) {
      guesses_[slot] = from(guesses_[slot - 1], std::bit_cast<double>(first_ + (std::uint64_t{slot} << shift_)));
    }
  }

  [[nodiscard]] BinId operator()(double value) const {
    return from(guesses_[static_cast<std::size_t>((bits(value) - first_) >> shift_)], value);
  }

 private:
  static std::uint64_t bits(double value) { return std::bit_cast<std::uint64_t>(value); }

  [[nodiscard]] BinId from(BinId bin, double value) const {
    while (value >= ends_[bin]) ++bin;
    return bin;
  }

  std::array<double, bin_count> ends_ = filled<std::array<double, bin_count>>(HUGE_VAL);
  std::uint64_t first_;
  unsigned shift_ = 0;
  std::array<BinId, most_guesses> guesses_{};
};

// The value of a rank, counting from 0, by quickselect.
double select(std::span<Tally> tallies, double rank) {
  for (;;) {
    const double pivot = tallies[tallies.size() / 2].pj_per_mac;
    const auto rest = std::ranges::partition(tallies, [&](const Tally& t) { return t.pj_per_mac < pivot; });
    const auto above = std::ranges::partition(rest, [&](const Tally& t) { return t.pj_per_mac == pivot; });
    const double below = sum_of(std::span(tallies.begin(), rest.begin()), &Tally::weight);
    const double through = below + sum_of(std::span(rest.begin(), above.begin()), &Tally::weight);
    if (rank < below) {
      tallies = {tallies.begin(), rest.begin()};
    } else if (rank < through || above.empty()) {
      return pivot;
    } else {
      tallies = above;
      rank -= through;
    }
  }
}

void find_percentiles(const std::vector<Tally>& tallies, const std::vector<BinId>& bin_of, Distribution& result) {
  struct Place {
    std::size_t bin = 0;
    double rank = 0;  // within the bin
  };
  const auto place = [&](double rank) {
    Place at{0, std::min(rank, result.count - 1)};
    for (; at.bin + 1 < result.bins.size() && at.rank >= result.bins[at.bin].count; ++at.bin) {
      at.rank -= result.bins[at.bin].count;
    }
    return at;
  };
  const auto position = [&](int percent) { return (result.count - 1) * percent / 100; };
  // Only the bins that hold a percentile are looked into.
  std::vector<std::vector<Tally>> members(result.bins.size());
  std::array<bool, bin_count> wanted{};
  for (const int percent : percentile_ranks) {
    for (const double step : {0, 1}) wanted[place(std::floor(position(percent)) + step).bin] = true;
  }
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    if (wanted[bin_of[i]]) members[bin_of[i]].push_back(tallies[i]);
  }
  const auto value = [&](double rank) { return select(members[place(rank).bin], place(rank).rank); };
  for (std::size_t i = 0; i < percentile_ranks.size(); ++i) {
    const double rank = std::floor(position(percentile_ranks[i]));
    const double low = value(rank);
    result.percentiles[i] = low + ((position(percentile_ranks[i]) - rank) * (value(rank + 1) - low));
  }
}

}  // namespace

Distribution summarize(const std::vector<Tally>& tallies, double scale,
                       const std::function<std::string(const Tally&)>& example) {
  Distribution result;
  double min = HUGE_VAL;
  double max = 0;
  for (const Tally& tally : tallies) {
    if (tally.pj_per_mac >= min && tally.pj_per_mac <= max) continue;  // nearly always, so none waits for the last
    min = std::min(min, tally.pj_per_mac);
    max = std::max(max, tally.pj_per_mac);
  }
  result.min = min;
  result.max = max;
  result.bins = empty_bins(result.min, result.max);
  const BinFinder find_bin(result.bins);
  const bool one_bin = result.bins.size() == 1;
  std::vector<BinId> bin_of(tallies.size());
  // In locals, which the compiler can keep apart from the tallies.
  std::array<double, bin_count> counts{};
  std::array<const Tally*, bin_count> cheapest{};
  auto lowest = filled<std::array<double, bin_count>>(HUGE_VAL);
  std::array<double, within_ratios.size()> within{};
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    const Tally& tally = tallies[i];
    const BinId bin = bin_of[i] = one_bin ? 0 : find_bin(tally.pj_per_mac);
    counts[bin] += tally.weight;
    if (tally.pj_per_mac < lowest[bin]) {
      lowest[bin] = tally.pj_per_mac;
      cheapest[bin] = &tally;
    }
    for (std::size_t k = within.size(); k-- > 0;) {
      if (tally.pj_per_mac > min * within_ratios[k] * (1 + tie_tolerance)) break;
      within[k] += tally.weight;
    }
  }
  for (std::size_t bin = 0; bin < result.bins.size(); ++bin) result.count += result.bins[bin].count = counts[bin];
  find_percentiles(tallies, bin_of, result);
  for (std::size_t k = 0; k < within.size(); ++k) result.within[k] = within[k] / result.count;
  for (std::size_t bin = 0; bin < result.bins.size(); ++bin) {
    result.bins[bin].count *= scale;
    if (cheapest[bin] != nullptr) result.bins[bin].example = example(*cheapest[bin]);
  }
  result.count = std::round(result.count * scale);
  return result;
}

}  // namespace loopnest::inline search
