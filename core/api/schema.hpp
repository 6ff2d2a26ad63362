// The JSON Schema of all requests, which follows from their lists of fields.
#pragma once

#include "document/json.hpp"

namespace loopnest::inline api {

Json request_schema();

}  // namespace loopnest::inline api
