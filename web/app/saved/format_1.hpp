// States of format 1, which open in every later release.
#pragma once

#include "app/state.hpp"
#include "document/field.hpp"

namespace loopnest::inline app {

// The same state with the defaults of its time written out. One with no version is current; a later one is refused.
Json in_current_format(const Field& state);

// A view's "requests": the other pages' work as whole requests, which overlap.
void open_listed_requests(const Field& requests, State& state);

}  // namespace loopnest::inline app
