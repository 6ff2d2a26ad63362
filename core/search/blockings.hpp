// Counts the blockings that fit, and lists them all or draws a uniform sample.
//
// A blocking is a chain of tiles, each dividing the next. Tiles form a lattice with an axis for each prime of each
// dimension, and running sums along the axes count the chains through every tile. With those counts a blocking can be
// found from its rank, so listing takes every rank and sampling takes random ones.
#pragma once

#include <cstdint>
#include <vector>

#include "model/random.hpp"
#include "search/problem.hpp"

namespace loopnest {

class Blockings {
 public:
  // Of what the spatial factors leave, which is `trips`.
  Blockings(Problem& problem, const Factors& spatial, const Extents& trips);

  // Does one level's counting or drawing, and says whether all is done.
  bool step();

  // All of these need it done.
  [[nodiscard]] bool complete() const { return complete_; }
  // The blockings that each draw stands for.
  [[nodiscard]] double weight() const { return weight_; }
  [[nodiscard]] std::size_t draws() const { return ranks_.size(); }
  // Says whether the draw is a blocking that fits, as all are unless the lattice was too large to hold every axis.
  bool bounds(std::size_t draw, Factors& bounds) const;

 private:
  struct PrimeAxis {
    Dim dim = 0;
    Count prime = 2;
    std::size_t length = 1;  // the exponent, plus one
    std::size_t stride = 0;
  };

  [[nodiscard]] bool fits(LevelId level, const Extents& temporal) const;
  bool mark_fitting(LevelId level, std::size_t axis, std::size_t cell, Extents temporal);
  void count_level(LevelId level);
  void choose_ranks();
  void draw_level(LevelId level);

  Problem& problem_;
  const Space& space_;
  Factors spatial_inside_ = unit_factors;
  std::vector<PrimeAxis> axes_;
  std::vector<PrimeAxis> loose_axes_;  // left out of the lattice: their primes are scattered blindly, and then checked
  std::size_t cells_ = 1;
  std::size_t steps_ = 0;
  PerLevel<std::vector<double>> chains_;  // by level and tile: the ways to finish a blocking whose next tile in is this
  std::vector<double> ranks_;
  PerLevel<std::vector<std::uint32_t>> drawn_;  // by level and draw: the tile's cell
  bool complete_ = false;
  double weight_ = 1;
};

}  // namespace loopnest
