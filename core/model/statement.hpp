// Reads a typed einsum statement. Its printed forms are declared in workload.hpp.
#pragma once

#include <string_view>

#include "model/workload.hpp"

namespace loopnest::inline model {

// The workload of "O[k,p] += I[c,2*p+r] * W[k,c,r]", with every size 1. Refuses by name what the rules do not cover.
Workload parse_statement(std::string_view text);

}  // namespace loopnest::inline model
