// The formats in which the explorer's state has been saved. Each opens in every later release.
#pragma once

#include "document/field.hpp"

namespace loopnest::inline api {

inline constexpr Count state_format = 2;

// {"version": 2}, with which a state begins.
Json versioned_state();

// The same state in the current format, which is also that of a state with no version. Refuses a later one.
Json in_current_format(const Field& state);

}  // namespace loopnest::inline api
