// The integer type of every size and access count, and the limits that keep those counts exact.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace loopnest::inline base {

// Never size_t, which has 32 bits in WebAssembly.
using Count = std::int64_t;

inline constexpr Count kb = 1024;

inline constexpr Count max_size = (Count{1} << 31) - 1;
inline constexpr Count max_padded_size = Count{1} << 32;
inline constexpr Count max_coefficient = Count{1} << 16;
inline constexpr Count max_macs = Count{1} << 50;  // so that a layer's counts are exact in JavaScript
inline constexpr Count max_bytes = Count{1} << 53;
inline constexpr std::size_t max_dims = 10;
inline constexpr std::size_t max_tensors = 4;
inline constexpr std::size_t max_levels = 6;
inline constexpr std::size_t max_name_bytes = 64;

// A double holds every count of a layer exactly.
constexpr double real(Count count) { return static_cast<double>(count); }

constexpr Count ceil_div(Count a, Count b) { return (a + b - 1) / b; }

// a × b for values that are not negative, or the largest Count where that overflows.
constexpr Count saturating_product(Count a, Count b) {
  Count product = 0;
  return __builtin_mul_overflow(a, b, &product) ? std::numeric_limits<Count>::max() : product;
}

}  // namespace loopnest::inline base
