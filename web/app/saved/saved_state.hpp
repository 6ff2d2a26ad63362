// The State as JSON, and as a link.
#pragma once

#include <string>
#include <string_view>

#include "app/state.hpp"
#include "document/field.hpp"

namespace loopnest::inline app {

// {"version": 2, "page": …, "request": {…}, "view": {…}}. Each part of the work is saved once: in the page's request if
// that holds it, and otherwise, where it has been changed, under its name in the view's "work". The Lessons page adds
// the reader's own work to the view, as the state "aside".
std::string state_json(const State& state);

// A missing field takes its default. Throws Error.
State parse_state(std::string_view json);

// What a saved state of any format asks, whole. Its request may be for a task that no page has. Throws Error.
Json page_request(const Field& saved);

// The part of an address after '#': "v1.", the JSON in base64url, a dot and a checksum.
std::string link_fragment(const State& state);

// An empty fragment is the opening state. One that was cut short or altered throws Error.
State parse_link(std::string_view fragment);

// Format 1 opens in every later release.

// The same state with the defaults of its time written out. One with no version is current; a later one is refused.
Json in_current_format(const Field& state);

// A view's "requests": the other pages' work as whole requests, which overlap.
void open_listed_requests(const Field& requests, State& state);

}  // namespace loopnest::inline app
