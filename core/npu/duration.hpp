// A time as a person reads it, the same on the page and in a terminal.
#pragma once

#include <string>

namespace loopnest::inline npu {

// Four significant digits: "20.98 µs", "2.262 ms", "1,500 s".
std::string duration_text(double seconds);

}  // namespace loopnest::inline npu
