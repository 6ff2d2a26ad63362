// Reads the subset of C that docs/transform.md describes.
#pragma once

#include <string_view>

#include "transform/kernel.hpp"

namespace loopnest::inline transform {

// Throws Error at the path "source", with the arguments `line` and `column`, for anything outside the subset.
Kernel parse_kernel(std::string_view source);

}  // namespace loopnest::inline transform
