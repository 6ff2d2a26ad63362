// What a machine and a layer have here that Timeloop's files have no words for. An export holds it in a section that
// Timeloop passes over, so that it imports as it was.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/timeloop/yaml.hpp"
#include "model/arch.hpp"

namespace loopnest::inline formats {

inline constexpr std::string_view extras_key = "loopnest_ignore";

struct Extras {
  Arch arch;  // its levels lack their names, arrays, tensors, bandwidths and wiring, and most their bytes
  Named<Count> bits;
};

// One line of YAML.
std::string extras_text(const Extras& extras);

// Throws Error unless it has so many levels.
Extras read_extras(const Yaml& section, std::size_t levels);

}  // namespace loopnest::inline formats
