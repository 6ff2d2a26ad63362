// How the PEs of one array share a tensor.
#pragma once

#include <string>

#include "ui/parts/subject.hpp"

namespace loopnest::inline ui {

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
