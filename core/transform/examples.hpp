// Loop nests to start from.
#pragma once

#include <span>
#include <string_view>

namespace loopnest::inline transform {

struct NestExample {
  std::string_view name;  // notebook, gemm, stencil, fuse
  std::string_view source;
};

std::span<const NestExample> nest_examples();

}  // namespace loopnest::inline transform
