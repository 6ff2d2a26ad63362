// A seeded generator (SplitMix64) that gives the same numbers on every platform, as std's distributions do not.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/count.hpp"

namespace loopnest::inline base {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31U);
  }

  // In [0, 1).
  double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  std::size_t below(std::size_t count) { return static_cast<std::size_t>(next() % count); }

  // Both ends included.
  Count between(Count least, Count most) {
    return least + static_cast<Count>(next() % static_cast<std::uint64_t>(most - least + 1));
  }

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace loopnest::inline base
