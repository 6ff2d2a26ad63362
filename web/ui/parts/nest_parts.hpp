// What the pictures of a mapping have in common: a level's band, how full it is, what stays in it, and what PEs share.
#pragma once

#include <string>
#include <vector>

#include "search/request.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/parts/subject.hpp"

namespace loopnest::inline ui {

// A tile that stays in a level while a loop outside it runs.
struct Stay {
  TensorId tensor = 0;
  LevelId level = 0;
};

// The recess that a band or a block lies in. It lights up with its spot.
void draw_ground(Ui& ui, const Box& box, const Spot& spot = {});
// The same with a stripe of this shade. Gives the room inside it.
Box draw_band(Ui& ui, Box box, Colour shade, const Spot& spot);

// The level's name and its fill, on two lines. Its element is "<id>.<name>".
void memory_label(Ui& ui, Box box, const std::string& id, const Subject& subject, LevelId level);

// For the loop at this position in the nest: in the next level inwards that keeps each tensor.
std::vector<Stay> stays_during(const Subject& subject, std::size_t position);
// A line for each, with a line break before it.
std::string stays_text(const Ui& ui, const Subject& subject, const std::vector<Stay>& stays, Dim dim);
// "B stays in RF", or as much of that as fits, at the right of the box.
void stay_note(Ui& ui, Box box, const Subject& subject, const std::vector<Stay>& stays, bool roomy);

// Of the MACs that are run.
double padding_share(const Evaluation& evaluation);
// A hatched square, at the left of the box and cut from it.
void padding_mark(Ui& ui, Box& box);
// That mark, and a paragraph on what it means.
void padding_legend(Ui& ui, Column& column, const std::string& id, const std::string& text);
// The legend that names the sizes a mapping rounds up, if it rounds any.
void padding_line(Ui& ui, Column& column, const std::string& id, const Workload& workload,
                  const Evaluation& evaluation);

// Names the tensors that a mapping leaves out of levels that could keep them, if it leaves out any.
void bypass_line(Ui& ui, Column& column, const std::string& id, const SearchRequest& request, const Mapping& mapping);

// How the PEs of one array share a tensor.
struct TileSharing {
  bool down_columns = false;
  bool along_rows = false;
  bool overlap = false;  // neighbours' windows have words in common
  [[nodiscard]] bool any() const { return down_columns || along_rows || overlap; }
};

TileSharing sharing_of(const Subject& subject, LevelId array, TensorId tensor);

// "shared along each row"
std::string sharing_text(const Ui& ui, const TileSharing& sharing, bool output);

}  // namespace loopnest::inline ui
