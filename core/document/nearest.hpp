// The word that someone most likely meant.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace loopnest::inline document {

// The known word that the fewest edits, in any letter case, make of the typed one; none if all are far off.
std::optional<std::string_view> nearest(std::string_view typed, std::span<const std::string_view> known);

}  // namespace loopnest::inline document
