// A question's constraints and its machine's wiring together, by level and dimension.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "search/request.hpp"
#include "search/sets.hpp"

namespace loopnest::inline search {

struct LevelPins {
  // The bound that each loop must have; 0 where it is free.
  PerDim<Count> factors{};
  PerDim<Count> rows{};
  PerDim<Count> cols{};
  std::vector<Dim> innermost;  // outer to inner

  DimSet pinned = 0;  // the dimensions in `factors`
  DimSet absent = 0;  // those of them whose bound is 1
  DimSet ordered = 0;
  TensorSet kept = 0;  // whatever a search of bypass chooses

  [[nodiscard]] DimSet needed() const { return pinned & ~absent; }
  [[nodiscard]] Count factor(Dim dim) const { return std::max(factors[dim], Count{1}); }
  [[nodiscard]] Count spread(Dim dim) const { return std::max(rows[dim], Count{1}) * std::max(cols[dim], Count{1}); }
  // The same loops, with those that must come last moved there.
  [[nodiscard]] std::vector<Loop> in_order(std::vector<Loop> loops) const;
};

struct Pins {
  // Throws Error if a constraint names no level or dimension, or one twice.
  explicit Pins(const SearchRequest& request);

  const LevelPins& operator[](LevelId level) const { return levels[level]; }
  [[nodiscard]] Mapping in_order(Mapping mapping) const;

  std::vector<LevelPins> levels;
  DimSet named = 0;            // by any constraint
  bool contradictory = false;  // the question and the wiring disagree
};

// The question's own constraints that the mapping breaks, as "GB.rows.R = all". For the wiring, see evaluate().
std::vector<std::string> broken_constraints(const SearchRequest& request, const Mapping& mapping);

}  // namespace loopnest::inline search
