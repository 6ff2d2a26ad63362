// The student's own work on a problem.
#pragma once

#include "api/codec.hpp"

namespace loopnest {

struct Practice {
  std::optional<Mapping> mapping;
  bool homework = false;  // the optimum is hidden, and the problem cannot be changed
  bool operator==(const Practice&) const = default;
};

Json encode(const Practice& practice, const SearchRequest& request);
Practice decode_practice(const Field& field, const SearchRequest& request);

}  // namespace loopnest
