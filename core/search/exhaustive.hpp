// The plain search: build every mapping of the space and evaluate it. Slow, and evidently right, so the tests and the
// benchmark hold the real search against it.
#pragma once

#include <functional>

#include "search/request.hpp"

namespace loopnest {

// Visits every mapping that fits, with loops of bound 1 written out. The orders of one blocking come together.
void for_each_mapping(const SearchRequest& request, const std::function<void(const Evaluation&)>& visit);

// The best of them. Ignores the budget and gives no distribution.
Evaluation exhaustive_search(const SearchRequest& request);

}  // namespace loopnest
