// The memory that a search has spent on its own speed. Past its limit it remembers nothing more, and goes on with
// weaker bounds.
#pragma once

#include <cstddef>

#include "base/count.hpp"

namespace loopnest::inline search {

struct Allowance {
  Count& work;
  Count bytes = 0;
  Count held = 0;

  [[nodiscard]] bool used_up() const { return held >= bytes; }
  // Rows of bits save so much for so little that they may take a quarter more.
  [[nodiscard]] bool overdrawn() const { return held >= bytes + (bytes / 4); }
  void hold(std::size_t more) { held += static_cast<Count>(more); }
};

}  // namespace loopnest::inline search
