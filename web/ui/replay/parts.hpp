// The parts of the replay and of its table of counts.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "app/explore/tile_picture.hpp"
#include "model/replay.hpp"
#include "ui/parts/common.hpp"
#include "ui/parts/nest_parts.hpp"
#include "ui/parts/subject.hpp"

namespace loopnest::inline ui {

// Says in a heading's spare room whose mapping is shown.
void name_mapping(Ui& ui, const Box& box, const std::string& id, const App& app);

// The buttons, the speed and the scrubber. Gives the cycles that have run.
Count transport(Ui& ui, Column& column, App& app, const Subject& subject);

// Where the tensors' columns do not fit in one row, their matrices still share one, next to the controls.
enum class TensorPart : std::uint8_t { all, matrix, levels };

// One tensor on its way down the levels: its tiles, its passage through each array, and its counters.
void tensor_column(Ui& ui, Column& column, const Subject& subject, const Moment& moment, Count cycle, TensorId tensor,
                   TensorPart part);

struct Remark {
  std::string text;
  std::optional<Colour> wash;  // behind the line
  float progress = 0;          // from 0 to 1, drawn under it
};

// A nest with a remark on each loop. A loop's element is "<id>.loop.<position>".
void loop_list(Ui& ui, Column& column, const std::string& id, const Subject& subject,
               const std::function<Remark(std::size_t)>& remark_on);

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
