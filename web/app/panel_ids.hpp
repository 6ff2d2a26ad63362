// The ids by which a lesson names panels, for a reader that has no display. A test holds them to the pages' tables.
#pragma once

#include <string_view>
#include <vector>

namespace loopnest::inline app {

std::vector<std::string_view> panel_ids();

}  // namespace loopnest::inline app
