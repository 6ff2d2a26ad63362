// CSV text as rows of cells, and a cell as a spreadsheet or a person writes it.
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

// Without padding, no-break spaces included.
std::string_view unpadded(std::string_view cell);

// Digits, with whatever signs and marks: meant as a number, whether or not it is a size.
bool looks_numeric(std::string_view cell);

// "1024", "1024.0", "1,024", "1 024" or "1.024E+3". Nothing for a fraction, nor where a mark could as well be a decimal
// one, as in "8.000"; between commas, the decimal mark is known to be the point.
std::optional<Count> whole_cell(std::string_view cell, char separator);

}  // namespace loopnest::inline formats
