// isl's AST of a schedule, and the places in it at which a temporary is declared.
#pragma once

#include <set>

#include "transform/code/storage.hpp"

namespace loopnest::inline transform::polyhedral {

class CodeTree {
 public:
  // Only a tree that is made for `temporaries` can place them.
  CodeTree(const Program& program, const isl::schedule& schedule, std::size_t deepest, bool temporaries);

  [[nodiscard]] const isl::ast_node& root() const { return root_; }

  // The innermost bodies, of loops, branches or the whole, such that each run of one holds all uses of the copies that
  // it uses. That may be further out than the storage's depth, since isl can cut a loop into pieces.
  [[nodiscard]] std::set<const isl_ast_node*> homes(const Storage& storage) const;

 private:
  [[nodiscard]] std::optional<isl::set> copies_in(const isl::ast_node& node, const Storage& storage) const;
  bool settles_inside(const isl::ast_node& node, const Storage& storage, std::set<const isl_ast_node*>& homes) const;

  std::vector<isl::set> instances_;  // that each statement of the tree runs, by the number in its annotation
  isl::ast_node root_;
};

// The nodes directly inside it.
std::vector<isl::ast_node> parts_of(const isl::ast_node& node);

bool uses(const isl::ast_node& node, const Storage& storage);

// isl calls the variable of a loop by its depth, which no parameter can be called.
std::size_t depth_of(const isl::ast_node_for& loop);

// The first at or under the node: the statement's name, then the values of its iterators.
isl::ast_expr_op first_call(const isl::ast_node& node);
std::size_t statement_of(const isl::ast_expr_op& call);

}  // namespace loopnest::inline transform::polyhedral
