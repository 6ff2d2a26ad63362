// The student's own work on a problem.
#pragma once

#include <optional>

#include "api/codec.hpp"

namespace loopnest::inline app {

// A mapping with the problem that it was made for.
struct Solution {
  SearchRequest request;
  Mapping mapping;
  bool operator==(const Solution&) const = default;
};

struct Practice {
  std::optional<Mapping> mapping;
  bool homework = false;        // the optimum is hidden, and the problem cannot be changed
  bool show_own = false;        // the headline and the cards show this mapping in place of the best
  std::optional<Solution> pin;  // what the headline is compared with
  bool operator==(const Practice&) const = default;
};

Json encode(const Solution& solution);
Solution decode_solution(const Field& field);

Json encode(const Practice& practice, const SearchRequest& request);
Practice decode_practice(const Field& field, const SearchRequest& request);

}  // namespace loopnest::inline app
