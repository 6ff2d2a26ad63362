#include "transform/code/tree.hpp"

#include <isl/ast.h>
#include <isl/ast_build.h>

#include <algorithm>

namespace loopnest::inline transform::polyhedral {
namespace {

std::size_t number_of(const isl::ast_expr& identifier) { return number_in(identifier.as<isl::ast_expr_id>().id()); }

}  // namespace

std::vector<isl::ast_node> parts_of(const isl::ast_node& node) {
  if (node.isa<isl::ast_node_for>()) return {node.as<isl::ast_node_for>().body()};
  if (node.isa<isl::ast_node_mark>()) return {node.as<isl::ast_node_mark>().node()};
  std::vector<isl::ast_node> parts;
  if (node.isa<isl::ast_node_if>()) {
    const auto branch = node.as<isl::ast_node_if>();
    parts.push_back(branch.then_node());
    if (branch.has_else_node()) parts.push_back(branch.else_node());
  } else if (node.isa<isl::ast_node_block>()) {
    node.as<isl::ast_node_block>().children().foreach ([&](const isl::ast_node& child) { parts.push_back(child); });
  }
  return parts;
}

CodeTree::CodeTree(const Program& program, const isl::schedule& schedule, std::size_t deepest, bool temporaries) {
  isl::ctx ctx = schedule.ctx();
  // Otherwise isl divides a loop by its stride, and so undoes a step that scales it.
  isl_options_set_ast_build_scale_strides(ctx.get(), 0);
  // Otherwise it may end a loop in the middle of an iteration, and run the rest of that after the loop.
  isl_options_set_ast_build_group_coscheduled(ctx.get(), static_cast<int>(temporaries));
  isl::id_list depths(ctx, static_cast<int>(deepest));
  for (std::size_t depth = 0; depth < deepest; ++depth) depths = depths.add(named(ctx, std::to_string(depth)));
  isl::ast_build build = isl::ast_build::from_context(program.context);
  build = isl::manage(isl_ast_build_set_iterators(build.release(), depths.release()));
  if (temporaries) {
    build = build.set_at_each_domain([&](isl::ast_node node, const isl::ast_build& at) {
      isl::id number = named(ctx, std::to_string(instances_.size()));
      instances_.push_back(at.schedule().domain().as_set());
      return isl::manage(isl_ast_node_set_annotation(node.release(), number.release()));
    });
  }
  root_ = build.node_from(schedule);
}

std::set<const isl_ast_node*> CodeTree::homes(const Storage& storage) const {
  std::set<const isl_ast_node*> found;
  if (!settles_inside(root_, storage, found)) found.insert(root_.get());
  return found;
}

bool uses(const isl::ast_node& node, const Storage& storage) {
  if (node.isa<isl::ast_node_user>()) return storage.copies.contains(statement_of(first_call(node)));
  return std::ranges::any_of(parts_of(node), [&](const isl::ast_node& part) { return uses(part, storage); });
}

std::optional<isl::set> CodeTree::copies_in(const isl::ast_node& node, const Storage& storage) const {
  if (!uses(node, storage)) return std::nullopt;
  if (node.isa<isl::ast_node_user>()) {
    const isl::set& instances = instances_.at(number_in(isl::manage(isl_ast_node_get_annotation(node.get()))));
    return instances.apply(storage.copies.at(statement_of(first_call(node))));
  }
  std::optional<isl::set> all;
  for (const isl::ast_node& part : parts_of(node)) {
    if (const std::optional<isl::set> own = copies_in(part, storage)) unite_into(all, *own);
  }
  return all;
}

// Adds the homes inside the node, or returns false if the temporary must be declared before it.
bool CodeTree::settles_inside(const isl::ast_node& node, const Storage& storage,
                              std::set<const isl_ast_node*>& homes) const {
  if (!uses(node, storage)) return true;
  if (node.isa<isl::ast_node_user>()) return false;
  const bool loop = node.isa<isl::ast_node_for>();
  if (loop && depth_of(node.as<isl::ast_node_for>()) >= storage.depth) return false;
  const std::vector<isl::ast_node> parts = parts_of(node);
  if (loop || node.isa<isl::ast_node_if>()) {
    for (const isl::ast_node& body : parts) {
      if (!settles_inside(body, storage, homes)) homes.insert(body.get());
    }
    return true;
  }
  std::set<const isl_ast_node*> inner;
  if (!std::ranges::all_of(parts, [&](const isl::ast_node& part) { return settles_inside(part, storage, inner); }))
    return false;
  std::optional<isl::set> earlier;
  for (const isl::ast_node& part : parts) {
    const std::optional<isl::set> own = copies_in(part, storage);
    if (!own) continue;
    if (earlier && !earlier->is_disjoint(*own)) return false;
    unite_into(earlier, *own);
  }
  homes.merge(inner);
  return true;
}

std::size_t depth_of(const isl::ast_node_for& loop) { return number_of(loop.iterator()); }

isl::ast_expr_op first_call(const isl::ast_node& node) {
  if (node.isa<isl::ast_node_user>()) return node.as<isl::ast_node_user>().expr().as<isl::ast_expr_op>();
  return first_call(parts_of(node).at(0));
}

std::size_t statement_of(const isl::ast_expr_op& call) { return number_of(call.arg(0)); }

}  // namespace loopnest::inline transform::polyhedral
