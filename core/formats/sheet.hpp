// CSV text as rows of cells.
#pragma once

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
};

Sheet parse_sheet(std::string_view text, char separator);

}  // namespace loopnest
