// Reads a SCALE-Sim topology: a table of convolutions or of GEMMs.
#pragma once

#include <vector>

#include "formats/reading.hpp"
#include "formats/scalesim/columns.hpp"

namespace loopnest::inline formats {

struct Topology {
  char separator = ',';
  std::vector<SheetRow> rows;  // titles and header too
  std::size_t first = 0;       // the row after the header, or else the first row of sizes
  SheetRow header;             // without cells if there is none
  bool gemm = false;
  Columns columns;
};

// How many cells after the first are numbers.
std::size_t numbers_in(const SheetRow& row);

// A new header starts a new table. None if there is neither a header nor a row of sizes.
std::vector<Topology> find_topologies(const SourceFile& file, Reading& reading);

// False, with nothing added, if the text has neither a topology's header nor a row of sizes. Throws Error for a
// layer whose sizes are in doubt. `batch` multiplies the file's own.
bool read_scalesim(const SourceFile& file, Count batch, Reading& reading);

}  // namespace loopnest::inline formats
