// Pairs each kind of request with its result, by the read_result of its codec.
#pragma once

#include <string_view>
#include <utility>

#include "api/codec.hpp"

namespace loopnest::inline app {

template <typename Request>
using ResultOf = decltype(read_result(std::string_view{}, std::declval<const Request&>()));

}  // namespace loopnest::inline app
