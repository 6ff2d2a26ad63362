// The plain search: build every mapping of the space and evaluate it. Slow, and evidently right, so the tests and the
// benchmark hold the real search against it.
#pragma once

#include <functional>

#include "search/request.hpp"

namespace loopnest::inline search {

enum class Orders : std::uint8_t {
  all,            // as the lecture counts them, loops of bound 1 included
  of_real_loops,  // leaves those out, since where they stand changes nothing
};

// Visits every mapping that fits. The orders of one blocking come together.
void for_each_mapping(const SearchRequest& request, const std::function<void(const Evaluation&)>& visit,
                      Orders orders = Orders::all);

// The best of them. Ignores the budget and gives no distribution.
Evaluation exhaustive_search(const SearchRequest& request);

}  // namespace loopnest::inline search
