// Counts what the program allocates with `new`, in the same way natively and in WebAssembly.
#pragma once

#include <functional>

#include "base/count.hpp"

namespace loopnest {

// The most bytes that were in use at once during the work, beyond those in use before it.
Count peak_heap_bytes(const std::function<void()>& work);

}  // namespace loopnest
