// The codecs of the task "axes".
#pragma once

#include <string_view>

#include "document/field.hpp"
#include "npu/vector/axes.hpp"

namespace loopnest::inline api {

Json encode(const AxesRequest& request);
AxesRequest decode_axes_request(const Field& field);

Json encode(const AxesResult& result);
// Throws the result's error, if it is one, and otherwise chooses the axes again.
AxesResult read_result(std::string_view json, const AxesRequest& request);

}  // namespace loopnest::inline api
