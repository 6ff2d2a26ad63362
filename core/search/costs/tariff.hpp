// The model's counts as prices. Energy, and the accesses of any one level, are linear in the words that each transfer
// moves, so the search adds up prices and never fills in a table of counts.
#pragma once

#include <array>
#include <vector>

#include "model/chips/ports.hpp"
#include "model/transfer.hpp"
#include "search/space.hpp"

namespace loopnest::inline search {

// What the search keeps account of: channel 0 is energy, each port with a limit adds its accesses, and a
// systolic array the elements that are loaded to stay in it.
inline constexpr std::size_t max_channels = max_limited_ports + 2;
template <typename T>
using PerChannel = std::array<T, max_channels>;

struct Price {
  double crossing = 0;
  double hop = 0;  // below zero where a spatial reduction spares the levels further in more fetches than it costs
  double fresh =
      0;  // given back for each word of the output, which is not fetched the first time, nor written as a sum the last

  [[nodiscard]] double of(const Moved<double>& words) const {
    return (crossing * words.crossing) + (hop * words.hops());
  }
  // For each word of a tile that is loaded whole, with no array between.
  [[nodiscard]] double of_whole(double loads, double distinct_tiles) const {
    return (crossing * loads) - (fresh * distinct_tiles);
  }
};

// The way of one tensor from a level that keeps it to the next.
struct Link {
  TensorId tensor = 0;
  LevelId parent = 0;
  LevelId child = 0;
  PerChannel<Price> prices{};
};

struct Tariff {
  enum class Kind : std::uint8_t {
    exact,
    // Charges just so much less for fetching partial sums below an array that no price is negative. A lower bound, and
    // exact unless three levels inside an array keep the output.
    lenient,
  };
  Tariff(const Space& space, Kind kind);

  // Whether each load costs something when the array of each level adds up at most this many partial sums. The rules
  // that drop orders and idle loops rest on it.
  [[nodiscard]] bool rises_with_loads(const PerLevel<double>& reduction) const;

  std::size_t channels = 1;
  PerChannel<LevelId> limited{};  // the level of each channel after the first
  PerChannel<double> words_per_cycle{};
  std::size_t systolic_channel = 0;  // 0 if loads cost the array no time
  LevelId holder = 0;                // of what stays in a systolic array
  PerChannel<double> constant{};     // what no mapping changes: the loads of resident tensors
  PerLevel<std::vector<Link>> into;  // by child
};

}  // namespace loopnest::inline search
