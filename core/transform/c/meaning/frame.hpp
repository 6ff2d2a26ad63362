// Cuts the loop nest out of its source, and puts other code in its place.
#pragma once

#include "transform/c/lexer.hpp"

namespace loopnest::inline transform::c_source {

// `written` are the source's tokens, and `expanded` the same after the preprocessor. `nest` is a part of those, with
// the token that ends it. Throws Error if one use of a macro holds both a part of the nest and something else.
KernelFrame frame_around(std::string_view source, std::span<const CToken> written, std::span<const CToken> expanded,
                         std::span<const CToken> nest);

// The whole source, with this code for the nest.
std::string framed(const KernelFrame& frame, std::string_view code);

}  // namespace loopnest::inline transform::c_source
