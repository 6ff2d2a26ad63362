// Numbers as a person reads them, the same on the page and in a terminal.
#pragma once

#include <string>

#include "base/count.hpp"

namespace loopnest::inline base {

// With this many decimals.
std::string fixed(double value, int decimals);
// The same without zeros at the end: "1.5", "20".
std::string short_decimal(double value, int most_decimals);
// With at most so many digits, and an exponent where that is shorter.
std::string in_digits(double value, int digits);
// "2.5e19"
std::string scientific(double value);
// "262,144"
std::string grouped(Count count);
// "19%", "0.4%", "<0.1%". Only the whole is "100%".
std::string percent(double fraction);
// "1.02×", "50×"
std::string times(double ratio);
// "96.5 KB": three digits, where bytes_text is exact.
std::string rounded_bytes(Count bytes);

// Four significant digits: "20.98 µs", "2.262 ms", "1,500 s".
std::string duration_text(double seconds);

}  // namespace loopnest::inline base
