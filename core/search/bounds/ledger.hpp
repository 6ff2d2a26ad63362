// The cost of the levels decided so far, in one channel, and the memory of it that spares repeated work.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "search/bounds/tariff.hpp"

namespace loopnest::inline search {

struct Ledger {
  double settled = 0;  // of tiles that have met a loop that moves them, so that their loads are known
  // Of tiles that have not, as if every loop outside reloaded them. Each loop that they stay put over divides it.
  PerTensor<double> open{};
  double refund = 0;  // for the first fetch of each output word, which never happens

  // Whether this costs no more than the other, whatever loops come around both.
  [[nodiscard]] bool dominates(const Ledger& other) const {
    double total = settled;
    for (TensorId id = 0; id < max_tensors; ++id) total += std::max(0.0, open[id] - other.open[id]);
    return total <= other.settled * (1 + 1e-14);
  }
};

using Ledgers = PerChannel<Ledger>;

// Many ways of splitting loops over the inner levels end in the same tile. The outer levels need only be searched again
// for one that is cheaper than the last, so this remembers the last, in a table of fixed size that forgets on
// collision.
class Visited {
 public:
  explicit Visited(std::size_t channels) : channels_(channels) {}

  void forget_all() { ++epoch_; }

  // Says whether an earlier visit to this level and tile was as cheap. If not, remembers this one.
  bool dominated(LevelId level, std::uint64_t tile, const Ledgers& ledgers) {
    if (keys_.empty()) {
      keys_.resize(bit(slot_bits));
      ledgers_.resize(keys_.size() * channels_);
    }
    const Key key{tile, (epoch_ * max_levels) + level};
    const auto slot = static_cast<std::size_t>(((tile * max_levels) + level) * 0x9E3779B97F4A7C15U >> (64 - slot_bits));
    Ledger* earlier = &ledgers_[slot * channels_];
    bool cheaper_before = keys_[slot] == key;
    for (std::size_t c = 0; cheaper_before && c < channels_; ++c) cheaper_before = earlier[c].dominates(ledgers[c]);
    if (cheaper_before) return true;
    keys_[slot] = key;
    std::copy_n(ledgers.begin(), channels_, earlier);
    return false;
  }

 private:
  using Key = std::pair<std::uint64_t, std::uint64_t>;
  static constexpr unsigned slot_bits = 14;

  std::size_t channels_;
  std::uint64_t epoch_ = 1;
  std::vector<Key> keys_;
  std::vector<Ledger> ledgers_;
};

}  // namespace loopnest::inline search
