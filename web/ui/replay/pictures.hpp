// The two pictures of a replay.
#pragma once

#include <vector>

#include "app/explore/tile_picture.hpp"
#include "ui/parts/nest_parts.hpp"

namespace loopnest::inline ui {

struct Overlay {
  TileInFrame tile;
  bool fresh = false;  // it was loaded in this cycle
};

// Tiles inside each other, from the one that fills the frame inwards. With `empty`, only the frame is drawn.
void draw_tiles(Ui& ui, const Box& box, const Subject& subject, TensorId tensor, const std::vector<Count>& indices,
                const std::vector<Overlay>& layers, bool empty);

// A corner of the array, with the wires that carry the tensor: bold if it is `moving` in this cycle.
void draw_wires(Ui& ui, const Box& box, const Subject& subject, LevelId array, TensorId tensor, bool moving);

}  // namespace loopnest::inline ui
