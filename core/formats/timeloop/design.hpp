// Reads a Timeloop architecture, with its constraints, energies and mapping.
#pragma once

#include <optional>
#include <span>

#include "formats/machine.hpp"

namespace loopnest::inline formats {

// One of the files has the architecture. `network` is what was read of their layers.
MachineResult read_timeloop_design(std::span<const SourceFile> files, std::optional<ImportResult> network);

}  // namespace loopnest::inline formats
