// CSV text as rows of cells.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/count.hpp"

namespace loopnest::inline formats {

// What people and spreadsheets put between cells.
inline constexpr std::string_view cell_separators = ",;\t";

struct SheetRow {
  Count line = 1;                  // where it starts
  std::vector<std::string> cells;  // without padding; never empty, nor is the last cell
  bool cut_short = false;          // there was text past the cells that are kept
};

// Hands `take` each row that has something in it, until it returns false. Only the first `most_cells` of a row are
// kept, so that a strange file takes little memory. Gives the line of a quote that is never closed.
std::optional<Count> read_sheet(std::string_view text, char separator, std::size_t most_cells,
                                const std::function<bool(SheetRow)>& take);

}  // namespace loopnest::inline formats
