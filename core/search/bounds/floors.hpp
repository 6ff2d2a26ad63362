// The bound for levels inside an array whose factors are being chosen, where a table for each shape would cost too
// much.
//
// The words that a level takes in depend on its tile alone; the array only decides how many of them share a read. So
// the tiles are listed once, and a shape prices the list with one short dot product a tile.
#pragma once

#include <vector>

#include "search/problem.hpp"

namespace loopnest::inline search {

// What is known of how many copies of the next level hold the same word, for each level and tensor.
struct WordSharing {
  PerLevel<PerTensor<double>> least = filled<PerLevel<PerTensor<double>>>({1, 1, 1, 1});
  PerLevel<PerTensor<double>> most = least;
};

class Floors {
 public:
  // For the levels from `first` to the MAC unit.
  Floors(Problem& problem, LevelId first);

  // The least that filling this level can cost in a channel, with any tile.
  [[nodiscard]] double least(const Tariff& tariff, LevelId level, std::size_t channel,
                             const WordSharing& sharing) const;

 private:
  // The words placed when nothing stays put: [tensor][tile], for the tiles that no other beats in every tensor.
  using Traffic = PerTensor<std::vector<double>>;

  [[nodiscard]] Traffic list_traffic(LevelId level) const;

  Problem& problem_;
  PerTensor<double> sizes_{};
  PerLevel<Traffic> traffic_;
};

}  // namespace loopnest::inline search
