// Lines and sizes in a file that a person typed, for the YAML and INI readers alike.
#pragma once

#include <string>
#include <string_view>

#include "formats/reading.hpp"

namespace loopnest::inline formats {

// With LF alone between lines, so that they count the same everywhere, and with plain spaces and punctuation.
std::string plain_lines(std::string_view text);

// A whole number from 1 to `most`. Anything else is an Error that names the key.
Count size_in(std::string_view text, std::string_view key, Count most, const FileLine& where);
[[noreturn]] void refuse_size_value(std::string_view text, std::string_view key, Count most, const FileLine& where);

}  // namespace loopnest::inline formats
