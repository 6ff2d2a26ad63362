// The codecs of the task "transform". They link without isl.
#pragma once

#include <string_view>

#include "document/field.hpp"
#include "transform/request.hpp"

namespace loopnest::inline api {

Json encode(const TransformStep& step);
void decode(const Field& field, TransformStep& step);

Json encode(const std::vector<TransformStep>& steps);
std::vector<TransformStep> decode_steps(const Field& field);

Json encode(const TransformRequest& request);
TransformRequest decode_transform_request(const Field& field);

Json encode(const TransformResult& result, const TransformRequest& request);
// Throws the result's error, if it is one.
TransformResult read_result(std::string_view json, const TransformRequest& request);

}  // namespace loopnest::inline api
