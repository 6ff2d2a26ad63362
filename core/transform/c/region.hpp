// Finds the loop nest in a source file, and declares what is in scope there.
#pragma once

#include "transform/c/meaning/scope.hpp"

namespace loopnest::inline transform::c_source {

// What lies between #pragma scop and #pragma endscop; or else the body of the function with the loops; or else
// everything but the functions before it. It comes with the token that ends it.
std::span<const CToken> find_region(std::span<const CToken> tokens);

// The code before a region may be any C: its declarations are noted, and the rest is passed over.
void read_context(std::span<const CToken> before, CScope& scope);

// The region without the declarations that it starts with, which are noted, and without a final return.
std::span<const CToken> find_nest(std::span<const CToken> region, CScope& scope);

}  // namespace loopnest::inline transform::c_source
