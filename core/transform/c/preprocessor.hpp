// The preprocessor, without #include.
#pragma once

#include "transform/c/lexer.hpp"

namespace loopnest::inline transform::c_source {

// Expands macros, whose tokens take the place of their use, and settles #if. Of the directives, only #pragma scop and
// #pragma endscop remain, as one token each.
std::vector<CToken> preprocess(std::span<const CToken> tokens);

}  // namespace loopnest::inline transform::c_source
