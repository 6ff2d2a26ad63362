// CSV text as rows of cells.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/count.hpp"

namespace loopnest {

// What people and spreadsheets put between cells.
inline constexpr std::string_view cell_separators = ",;\t";

struct SheetRow {
  Count line = 1;                  // where it starts
  std::vector<std::string> cells;  // without padding; never empty, nor is the last cell
};

struct Sheet {
  std::vector<SheetRow> rows;       // those with something in them
  std::optional<Count> open_quote;  // the line of a quote that is never closed
  bool cut_short = false;
};

// Stops after `most_rows`, and keeps the first `most_cells` of each, so that a strange file takes little memory.
Sheet parse_sheet(std::string_view text, char separator, std::size_t most_rows = SIZE_MAX,
                  std::size_t most_cells = SIZE_MAX);

}  // namespace loopnest
