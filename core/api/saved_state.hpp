// What the core knows of the explorer's state, as in a link or a saved file: that it holds a request.
#pragma once

#include <string>
#include <string_view>

#include "document/field.hpp"

namespace loopnest::inline api {

inline constexpr Count state_format = 2;

// Gives the request that a state stands for. Throws Error.
using StateReader = Json (*)(const Field& state);

// Takes its "request" as it is. A page's defaults and the older formats need the explorer's reader.
Json request_as_saved(const Field& state);

// A bare request as it is; for a state, what `read_state` gives.
Json whole_request(Json document, StateReader read_state);

// The part of a link after '#': "v1.<base64url of its JSON>.<checksum>".
std::string state_link(std::string_view json);

// The JSON in a link, or in its part from or after '#'. Throws Error if that is damaged.
std::string link_state(std::string_view link);

}  // namespace loopnest::inline api
