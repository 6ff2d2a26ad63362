// A cell's text as a spreadsheet or a person writes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/count.hpp"

namespace loopnest::inline formats {

// Without padding, no-break spaces included.
std::string_view unpadded(std::string_view cell);

// Digits, with whatever signs and marks: meant as a number, whether or not it is a size.
bool looks_numeric(std::string_view cell);

// "1024", "1024.0", "1,024", "1 024" or "1.024E+3". Nothing for a fraction, nor where a mark could as well be a decimal
// one, as in "8.000"; between commas, the decimal mark is known to be the point.
std::optional<Count> whole_cell(std::string_view cell, char separator);

}  // namespace loopnest::inline formats
