#include "transform/code/variables.hpp"

#include "transform/c/binding.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

constexpr long most_copies_on_stack = 4096;

// It is right at the parameters where the function is defined.
isl::ast_expr expression_of(const isl::pw_aff& function) {
  return isl::ast_build::from_context(function.domain()).expr_from(function);
}

bool fits_stack(const KernelLocal& temporary, const Storage& storage) {
  if (storage.axes.empty()) return true;
  isl::val copies = isl::val::one(storage.axes.front().extent.ctx());
  for (const CopyAxis& axis : storage.axes) copies = copies.mul(axis.extent.max_val());
  return temporary.rest.empty() && copies.le(most_copies_on_stack);
}

}  // namespace

std::string declaration_of(const KernelLocal& local) { return local.type + " " + local.name + local.rest + ";"; }

Lifetime lifetime_of(const KernelLocal& temporary, const Storage& storage, ExpressionWriter& expressions) {
  std::string extents;
  for (const CopyAxis& axis : storage.axes) extents += "[" + expressions.text(expression_of(axis.extent)) + "]";
  extents += temporary.rest;
  const std::string& name = temporary.name;
  if (fits_stack(temporary, storage)) return {{declaration_of({temporary.type, name, extents})}};
  // These need no header, which could not be included inside a function.
  const std::string row = extents.substr(extents.find(']') + 1);
  const std::string pointer = row.empty() ? "*" + name : "(*" + name + ")" + row;
  return {{temporary.type + " " + pointer + " = __builtin_malloc(sizeof(" + temporary.type + extents + "));",
           "if (!" + name + ") __builtin_abort();"},
          {"__builtin_free(" + name + ");"}};
}

void choose_copies(KernelStatement& statement, const std::string& temporary, const Storage& storage,
                   ExpressionWriter& expressions) {
  std::vector<StatementPiece> pieces;
  for (const StatementPiece& piece : statement.pieces) {
    pieces.push_back(piece);
    if (piece.temporary != temporary) continue;
    for (const CopyAxis& axis : storage.axes) {
      const std::string offset = expressions.subtraction(expression_of(axis.first));
      const bool bracketed = axis.cyclic && !offset.empty();
      const bool alone = !axis.cyclic && offset.empty();
      pieces.push_back({.text = bracketed ? "[(" : "[",
                        .iterator = static_cast<int>(axis.iterator),
                        .binding = alone ? 0 : c_source::binary_binding(offset.empty() ? "%" : "-")});
      const std::string remainder = axis.cyclic ? " % " + expressions.text(expression_of(axis.extent)) : "";
      pieces.push_back({.text = fill_in(bracketed ? "{offset}){remainder}]" : "{offset}{remainder}]",
                                        {{"offset", offset}, {"remainder", remainder}})});
    }
  }
  statement.pieces = std::move(pieces);
}

std::vector<std::string> final_assignments(const Program& program, ExpressionWriter& expressions) {
  std::vector<std::string> lines;
  for (const auto& [name, value] : program.final_values) {
    const isl::set reached = value.domain().coalesce();
    if (reached.is_empty()) continue;
    std::string& line = lines.emplace_back();
    if (!program.context.is_subset(reached))
      line = "if (" + expressions.text(isl::ast_build::from_context(program.context).expr_from(reached)) + ") ";
    line += name + " = " + expressions.text(expression_of(value)) + ";";
  }
  return lines;
}

}  // namespace loopnest::inline transform::polyhedral
