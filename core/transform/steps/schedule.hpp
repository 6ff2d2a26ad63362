// The order in which a nest's statement instances run: a tree of loops, and what each loop counts for each statement
// inside it. No two instances ever tie, so the generated code has no freedom and runs exactly the order that is
// checked.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "transform/isl_values.hpp"
#include "transform/request.hpp"

namespace loopnest::inline transform::polyhedral {

// A loop, or a statement.
struct TreeNode {
  std::string id;                  // of a loop
  bool joined = false;             // the loop is in one band with its parent
  std::vector<std::string> marks;  // above the loop
  std::vector<TreeNode> body;      // in order; a loop has at least one
  std::optional<std::size_t> statement;

  [[nodiscard]] bool continues_band() const { return joined && marks.empty(); }
  // Those inside it, in order.
  [[nodiscard]] std::vector<std::size_t> statements() const;
};

struct Schedule {
  TreeNode root;                             // no loop; its body is the nest
  std::vector<std::vector<isl::aff>> times;  // by statement: the value of each loop around it, from the outside in
  std::set<std::string> used_ids;            // no id is given twice

  // The stem, or the first that is free of stem + separator + 2, 3 and so on.
  std::string fresh_id(const std::string& stem, const std::string& separator);
};

// By statement: the loops around it, from the outside in.
using LoopPaths = std::vector<std::vector<const TreeNode*>>;
LoopPaths loop_paths(const Schedule& schedule);

// How many loops are around both statements.
std::size_t shared_depth(const LoopPaths& paths, std::size_t a, std::size_t b);

// From a statement's instances to the values of the first `depth` loops around it.
isl::map time_map(const isl::set& domain, const std::vector<isl::aff>& times, std::size_t depth);

// The order of these statements alone.
Schedule restricted(const Schedule& schedule, const std::set<std::size_t>& statements);

// As isl's own tree. `domains` is by statement.
isl::schedule to_isl(const Schedule& schedule, const std::vector<isl::set>& domains);

// By loop id, for the loops that are not parallel.
using Carriers = std::map<std::string, Parallelism>;
Parallelism parallelism_of(const TreeNode& loop, const Carriers& carriers);

// The same tree as plain values, each node before its children.
std::vector<ScheduleNode> to_nodes(const Schedule& schedule, const Carriers& carriers);

}  // namespace loopnest::inline transform::polyhedral
