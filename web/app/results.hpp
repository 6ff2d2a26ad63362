// Pairs each kind of request with its result. A new task adds one function here.
#pragma once

#include <string_view>
#include <utility>

#include "api/codec.hpp"

namespace loopnest {

// Where the text holds an error in place of a result, these throw it.
SearchResult read_result(std::string_view json, const SearchRequest& request);
CompareResult read_result(std::string_view json, const CompareRequest& request);
ParetoResult read_result(std::string_view json, const ParetoRequest& request);

GradeResult read_result(std::string_view json, const GradeRequest& request);

template <typename Request>
using ResultOf = decltype(read_result(std::string_view{}, std::declval<const Request&>()));

}  // namespace loopnest
