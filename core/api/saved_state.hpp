// The explorer's state, as in a link or a saved file, read as the question that its page asks.
#pragma once

#include "api/field.hpp"

namespace loopnest {

// As opposed to a bare request.
bool is_saved_state(const Field& document);

// A bare request as it is, and a state's with the page's defaults for what is left out. Old links rely on those, so
// they never change.
Json whole_request(Json document);

}  // namespace loopnest
