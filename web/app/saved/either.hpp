// For a struct's list of fields: a flag that is saved as one of two names.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/fields.hpp"

namespace loopnest::inline app {

enum class Either : std::uint8_t { first, second };

void list_either(auto& field, std::string_view key, bool& second, const std::array<std::string_view, 2>& names) {
  Either chosen = second ? Either::second : Either::first;
  field(key, chosen, {.names = names});
  if (field.reading) second = chosen == Either::second;
}

}  // namespace loopnest::inline app
