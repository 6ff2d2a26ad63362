// Numbers as a person reads them.
#pragma once

#include <string>
#include <string_view>

#include "model/count.hpp"

namespace loopnest {

// "113,796"
std::string grouped(Count count);
// The same while it is exact, then "1.23e+17".
std::string grouped(double count);

// "5.13"; a small figure keeps two significant digits.
std::string decimal(double value);

// "94%", "0.5%"; never "0%" or "100%" unless it is.
std::string percent(double fraction);

// "1.02×", "49.6×"
std::string times(double ratio);

std::string repeated(std::string_view text, std::size_t count);

// A bar of this fraction of `cells`, to an eighth of a cell.
std::string bar(double fraction, std::size_t cells);

}  // namespace loopnest
