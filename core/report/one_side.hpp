// Timeloop cannot put a dimension on both sides of an array. Where the best mapping does, an export searches again.
#pragma once

#include <optional>

#include "search/request.hpp"

namespace loopnest::inline report {

// The search whose best to export in place of this one's, if that is needed.
std::optional<SearchRequest> one_side_search(SearchRequest request, const Evaluation& best);

// What the exchange costs.
Message one_side_note(const Evaluation& exported, const Evaluation& best);

}  // namespace loopnest::inline report
