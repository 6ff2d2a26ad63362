// A state as the part of an address after '#': "v1.", its JSON in base64url, a dot and a checksum.
#pragma once

#include <string>
#include <string_view>

#include "app/state.hpp"

namespace loopnest::inline app {

std::string link_fragment(const State& state);

// An empty fragment is the opening state. One that was cut short or altered throws Error.
State parse_link(std::string_view fragment);

}  // namespace loopnest::inline app
