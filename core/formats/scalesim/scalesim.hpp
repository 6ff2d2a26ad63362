// Reads a SCALE-Sim topology: a table of convolutions or of GEMMs.
#pragma once

#include "formats/reading.hpp"

namespace loopnest::inline formats {

// False, with nothing added, if the text has neither a topology's header nor a row of sizes. Throws Error for a
// layer whose sizes are in doubt. `batch` multiplies the file's own.
bool read_scalesim(const SourceFile& file, Count batch, Reading& reading);

}  // namespace loopnest::inline formats
