// The student's own work on a problem.
#pragma once

#include <optional>

#include "api/codec.hpp"
#include "base/fields.hpp"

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

Json encode(const Mapping& mapping, const SearchRequest& request);
void decode(const Field& field, Mapping& mapping, const SearchRequest& request);
Json encode(const Solution& solution);
void decode(const Field& field, Solution& solution);

void list_fields(Practice& practice, auto& field, const SearchRequest& request) {
  field("mapping", practice.mapping, {}, request);
  field("homework", practice.homework, {.written = practice.homework});
  if (!field.writing || practice.show_own) list_either(field, "show", practice.show_own, {"best", "own"});
  field("pin", practice.pin);
}

}  // namespace loopnest::inline app
