// What one search may use besides its budget.
#pragma once

#include "base/count.hpp"

namespace loopnest::inline search {

struct Resources {
  unsigned threads = 1;            // never changes the answer
  Count memory = 36'000'000;       // in bytes, for its rankings; their vectors may hold twice that
  Count work_alone = 120'000'000;  // before it splits into parts
};

}  // namespace loopnest::inline search
