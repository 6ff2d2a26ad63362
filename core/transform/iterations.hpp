// A loop nest's statement instances at a small size, to be drawn and played.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "base/count.hpp"

namespace loopnest::inline transform {

using NamedValues = std::vector<std::pair<std::string, Count>>;

struct IterationPoint {
  std::size_t statement = 0;
  std::vector<Count> iterators;  // the source's, from the outside in
  std::vector<Count> time;       // the values of the loops around it after the steps
  bool operator==(const IterationPoint&) const = default;
};

// Between positions in IterationSpace::points. It is violated if `to` comes first.
struct IterationArrow {
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t dependence = 0;
  bool operator==(const IterationArrow&) const = default;
};

struct IterationSpace {
  Count side = 1;    // the request's, or less where that gives too many instances
  bool cut = false;  // some long loop stops after `side` iterations
  NamedValues parameters;
  std::vector<IterationPoint> points;  // in the order in which they run
  std::vector<IterationArrow> arrows;
  bool operator==(const IterationSpace&) const = default;
};

}  // namespace loopnest::inline transform
