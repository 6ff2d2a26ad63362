// The explorer's state as the part of a link after '#': "v1.<base64url of its JSON>.<checksum>".
#pragma once

#include <string>
#include <string_view>

namespace loopnest::inline api {

std::string state_link(std::string_view json);

// The JSON in a link, or in its part from or after '#'. Throws Error if that is damaged.
std::string link_state(std::string_view link);

}  // namespace loopnest::inline api
