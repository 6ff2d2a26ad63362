// The JSON value type, declared only: its definition is slow to compile, and few files need it.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace loopnest {

// Keeps fields in the order written, so that levels read from the outside in.
using Json = nlohmann::ordered_json;

}  // namespace loopnest
