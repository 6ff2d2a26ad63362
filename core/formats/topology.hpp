// Finds the tables in a SCALE-Sim topology: the separator, and each header and form.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "formats/reading.hpp"
#include "formats/sheet.hpp"

namespace loopnest {

struct Topology {
  char separator = ',';
  std::vector<SheetRow> rows;  // titles and header too
  std::size_t first = 0;       // the row after the header, or else the first row of sizes
  std::optional<SheetRow> header;
  bool gemm = false;
  std::optional<std::size_t> batch_column;

  // The columns after the name, as SCALE-Sim heads them.
  [[nodiscard]] std::span<const std::string_view> columns() const;
};

// How many cells after the name are numbers.
std::size_t numbers_in(const SheetRow& row);

// A new header starts a new table. None if there is neither a header nor a row of sizes. Warns of a header that is
// missing or misleads.
std::vector<Topology> find_topologies(const SourceFile& file, Reading& reading);

}  // namespace loopnest
