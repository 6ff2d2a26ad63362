// A flag's value as people type it. Those that take the flag's name throw an Error that names it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/codec.hpp"

namespace loopnest::inline cli {

using Flag = std::optional<std::string>;

// The parts of "16x16", "16 × 16" or "16,16".
std::vector<std::string> factors(std::string text);
// "2" or "2x1".
Json height_width(const std::string& text);
// "DRAM=4"
std::pair<std::string, Json> name_and_number(std::string_view text, const std::string& flag);
// An object, from "K=8,C=4".
Json named_sizes(const std::string& text, const std::string& flag);
// "16,32,48", in which "16..128" stands for 16,32,64,128.
std::vector<Count> list_of(const Flag& typed, const std::string& flag,
                           Count (*read)(std::string_view, const std::string&));

// A number if the text is one, and otherwise the text, for the decoder to refuse by name.
Json number(std::string_view typed);
// The same, with "1%" for 0.01.
Json fraction(std::string_view typed);
// A whole number from 1 to max_size.
Count size_of(std::string_view typed, const std::string& flag);
// The rows and columns of "16x16", or of "16".
HeightWidth sides_of(const std::string& typed, const std::string& flag);

}  // namespace loopnest::inline cli
