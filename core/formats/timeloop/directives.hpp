// What Timeloop's constraints, or its mapping, say of each memory and mesh. Both have the same form.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/timeloop/hierarchy.hpp"
#include "formats/timeloop/problem.hpp"

namespace loopnest::inline formats {

// A dimension is a position in Problem::dims here, and a set of tensors has a bit for each TensorId.
struct LoopRules {
  static constexpr Count whole = 0;  // as a factor: all of the dimension

  std::array<std::optional<Count>, max_dims> factors;
  std::vector<std::size_t> order;    // innermost first
  std::optional<std::size_t> split;  // so many of `order` lie along X, and the others along Y
  FileLine where;

  [[nodiscard]] bool has_loops() const;
};

struct MemoryRules {
  LoopRules loops;
  unsigned keep = 0;
  unsigned bypass = 0;
};

struct Rules {
  std::vector<MemoryRules> memories;  // as in Components
  std::vector<LoopRules> meshes;
};

// The entries of a list of constraints, or of a mapping.
std::vector<Directive> list_directives(const Yaml& list);

// What to go by when the files have no problem: a convolution, in the words of Timeloop's own examples.
Problem usual_problem(std::span<const Directive> directives);

// Throws Error for an unknown name, and for a rule that the model cannot keep.
Rules read_rules(std::span<const Directive> directives, const Components& components, const Problem& problem);

}  // namespace loopnest::inline formats
