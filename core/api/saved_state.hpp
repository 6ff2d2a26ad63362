// The explorer's state, as in a link or a saved file, read as the question that its page asks. The page and the
// command line both take their defaults from here. Old links rely on those, so one changes only
// with the format; see state_format.hpp.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "document/field.hpp"
#include "study/hardware.hpp"

namespace loopnest::inline api {

inline constexpr auto page_names =
    std::to_array<std::string_view>({"explore", "lessons", "hardware", "network", "npu", "transform"});

// As opposed to a bare request.
bool is_saved_state(const Field& document);

// The requests of the pages that are not on show.
std::vector<Field> other_requests(const Field& state);

// What the page with this task asks until it is changed.
Json opening_request(std::string_view task);

// One of a state's requests, with the defaults of the page that has this task for what is left out.
Json with_defaults(const Field& request, std::string_view task, const Field& state);

// A bare request as it is; for a state, all that its page asks.
Json whole_request(Json document);

// The sizes that a sweep tries for a memory unless it is told others.
SweepAxis usual_sizes(const Level& level);
// Those of the innermost memory and, if there is another, of the outermost that has a size.
std::vector<SweepAxis> usual_axes(const Arch& arch);

}  // namespace loopnest::inline api
