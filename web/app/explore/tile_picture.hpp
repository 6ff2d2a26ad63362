// A tile's place in a flat picture of its tensor. The last axis runs across, the one before it down, and so on by
// turns, so that a stack of images is a grid of images.
#pragma once

#include <vector>

#include "model/mapping.hpp"

namespace loopnest::inline app {

// In words. These are not Counts, because strides can make a picture wider than any.
struct Run {
  double from = 0;
  double to = 1;
};

// One direction of a picture.
struct Strip {
  double extent = 1;
  std::vector<Run> runs;
};

// The tile is every word that lies in a run of both.
struct TilePicture {
  Strip down;
  Strip across;
};

struct TileInFrame {
  LevelId frame = 0;   // the picture just holds this level's tile
  LevelId parent = 0;  // it shows the tiles of all copies of `level` below one copy of this
  LevelId level = 0;
};

// Gaps narrower than a strip's extent ÷ `resolution` are closed, which bounds the work on any size.
TilePicture tile_picture(const Tensor& tensor, const Nest& nest, const std::vector<Count>& indices,
                         const TileInFrame& tile, double resolution);

}  // namespace loopnest::inline app
