// An assignment's accesses, and its text with gaps for the iterators.
#include <algorithm>
#include <utility>

#include "transform/c/binding.hpp"
#include "transform/c/stages.hpp"

namespace loopnest::inline transform::c_source {
namespace {

constexpr std::size_t max_accesses = 200;
constexpr std::size_t max_statement_bytes = 100'000;

int binding_of(const CExpr& expression) {
  switch (expression.kind) {
    case CExprKind::binary:
      return binary_binding(expression.token->text);
    case CExprKind::select:
      return select_binding;
    case CExprKind::cast:
    case CExprKind::unary:
      return unary_binding;
    default:
      return atom_binding;
  }
}

ArrayAccess element_of(const CExpr& variable, CScope& scope) {
  const CSymbol& symbol = scope.find(*variable.token);
  ArrayAccess access{.array = symbol.name, .private_depth = symbol.private_depth};
  for (std::size_t depth = 0; depth < symbol.private_depth; ++depth)
    access.index.push_back({AffineOp::iterator, static_cast<Count>(depth)});
  for (const CExpr& subscript : variable.operands) {
    // It lies within its extent, so an unsigned one has not wrapped around.
    const CValue value = scope.number(subscript);
    access.index.push_back(converted(value, {.bits = value.type.bits}, *subscript.token));
  }
  return access;
}

bool has_unsigned(const CExpr& expression, CScope& scope) {
  const bool typed = expression.operands.empty() || expression.kind == CExprKind::cast;
  return (typed && scope.number(expression).type.is_unsigned) ||
         std::ranges::any_of(expression.operands, [&](const CExpr& operand) { return has_unsigned(operand, scope); });
}

// Whether it only adds and multiplies, and has nothing but iterators that wraps around sooner than a long long does.
bool is_plain_sum(const CExpr& expression, CScope& scope) {
  if (expression.operands.empty()) {
    const bool iterator = expression.token->is_name() && scope.find(*expression.token).counts_loop();
    return iterator || scope.number(expression).type != CInteger{.is_unsigned = true};
  }
  return (expression.kind == CExprKind::group || expression.token->among({"+", "-", "*"})) &&
         std::ranges::all_of(expression.operands, [&](const CExpr& operand) { return is_plain_sum(operand, scope); });
}

class StatementWriter {
 public:
  explicit StatementWriter(CScope& scope) : scope_(scope) { statement_.pieces.emplace_back(); }

  KernelStatement take() { return std::move(statement_); }

  void put(std::string_view text) {
    statement_.pieces.back().text += text;
    bytes_ += text.size() + 1;
  }

  // a = b = 0 assigns twice.
  void assignment(const CExpr& expression) {
    const CToken& op = *expression.token;
    const CExpr& target = ungrouped(expression.operands[0]);
    if (target.kind != CExprKind::variable) {
      op.fail("c_target", "Line {line}, column {column}: only a variable or an array's element can be assigned");
    }
    const ArrayAccess written = access(target, true);
    statement_.writes.push_back(written);
    if (op.text != "=") statement_.reads.push_back(written);
    if (expression.operands.size() == 1) return put(op.text);
    put(" " + std::string(op.text) + " ");
    const CExpr& source = expression.operands[1];
    const bool chained = ungrouped(source).kind == CExprKind::assignment && ungrouped(source).operands.size() == 2;
    if (chained) return assignment(ungrouped(source));
    value(source, 0);
  }

  // `binding` is the least that can stand here without parentheses.
  void value(const CExpr& expression, int binding) {
    const CToken& token = *expression.token;
    const std::vector<CExpr>& operands = expression.operands;
    switch (expression.kind) {
      case CExprKind::constant:
        return put(token.text);
      case CExprKind::variable:
        return variable(expression, binding);
      case CExprKind::group:
        return group(ungrouped(expression), binding);
      case CExprKind::call:
        return call(expression);
      case CExprKind::cast:
        put("(" + expression.type + ")");
        return value(operands[0], unary_binding);
      case CExprKind::unary:
        put(std::string(token.text) + (operands[0].kind == CExprKind::unary ? " " : ""));
        return value(operands[0], atom_binding);
      case CExprKind::binary:
        value(operands[0], binding_of(expression));
        put(" " + std::string(token.text) + " ");
        return value(operands[1], binding_of(expression) + 1);
      case CExprKind::select:
        value(operands[0], select_binding + 1);
        put(" ? ");
        value(operands[1], select_binding);
        put(" : ");
        return value(operands[2], select_binding);
      case CExprKind::assignment:
        break;
    }
    token.fail("c_nested_assignment",
               "Line {line}, column {column}: \"{text}\" assigns inside an expression; make it a statement of its own");
  }

 private:
  // The user's parentheses stay, but for those that macros put around a single operand. A lone name that was never
  // declared might be a type.
  void group(const CExpr& inner, int binding) {
    const bool unknown = inner.kind == CExprKind::variable && inner.operands.empty() && !scope_.find(*inner.token).rank;
    if (binding_of(inner) == atom_binding && !unknown) return value(inner, binding);
    put("(");
    value(inner, 0);
    put(")");
  }

  void call(const CExpr& expression) {
    put(std::string(expression.token->text) + "(");
    for (const CExpr& argument : expression.operands) {
      if (&argument != expression.operands.data()) put(", ");
      value(argument, 0);
    }
    put(")");
  }

  void variable(const CExpr& expression, int binding) {
    const CToken& name = *expression.token;
    if (!scope_.find(name).value) {
      ArrayAccess read = access(expression, false);
      if (!in_subscript_) statement_.reads.push_back(std::move(read));
      return;
    }
    const CSymbol& symbol = scope_.use_data(name, expression.operands.size(), false);
    if (!symbol.substitute.pieces.empty()) return substitute(name, symbol.substitute, binding);
    if (symbol.value->op != AffineOp::iterator) return put(symbol.name);
    // Generated loops count in int, and i * i must not overflow sooner than it did.
    const bool cast = types_matter_ && !symbol.type.empty() && symbol.type != "int";
    if (cast) put("(" + symbol.type + ")");
    gap({.iterator = static_cast<int>(symbol.value->value),
         .binding = cast ? unary_binding : binding,
         .int_value = types_matter_ && !cast});
  }

  void gap(StatementPiece piece) {
    piece.text = std::move(statement_.pieces.back().text);
    statement_.pieces.back() = std::move(piece);
    statement_.pieces.emplace_back();
  }

  void substitute(const CToken& name, const CSubstitute& text, int binding) {
    const bool bracket = text.binding < binding;
    put(bracket ? "(" : "");
    for (const StatementPiece& piece : text.pieces) {
      put(piece.text);
      const bool alone = text.binding == atom_binding && text.pieces.front().text.empty();
      if (piece.iterator < 0) continue;
      gap({.iterator = piece.iterator, .binding = alone ? binding : piece.binding, .int_value = piece.int_value});
    }
    put(bracket ? ")" : "");
    if (bytes_ > max_statement_bytes) name.refuse_length();
  }

  ArrayAccess access(const CExpr& variable, bool written) {
    const CToken& name = *variable.token;
    if (statement_.reads.size() == max_accesses || variable.operands.size() > max_dims) {
      name.fail("c_too_many_accesses",
                "Line {line}, column {column}: a statement may read {limit} elements, each with up to {subscripts} "
                "subscripts; split it",
                {{"limit", Count{max_accesses}}, {"subscripts", Count{max_dims}}});
    }
    const CSymbol& symbol = scope_.use_data(name, variable.operands.size(), written);
    ArrayAccess made = element_of(variable, scope_);
    put(symbol.name);
    if (symbol.private_depth > 0) gap({.temporary = symbol.name});
    for (const CExpr& subscript : variable.operands) {
      put("[");
      in_subscript_ = true;
      types_matter_ = has_unsigned(subscript, scope_) && !is_plain_sum(subscript, scope_);
      value(subscript, 0);
      in_subscript_ = false;
      types_matter_ = true;
      put("]");
    }
    return made;
  }

  CScope& scope_;
  KernelStatement statement_;
  bool in_subscript_ = false;
  bool types_matter_ = true;  // in most subscripts, any signed type gives the same number
  std::size_t bytes_ = 0;
};

ReductionKind reduction_kind(const CExpr& expression) {
  const CToken& op = *expression.token;
  if (expression.operands.size() != 2 || expression.kind == CExprKind::variable) return ReductionKind::none;
  if (op.among({"+", "-"})) return ReductionKind::sum;
  if (op.text == "*") return ReductionKind::product;
  if (op.among({"min", "MIN", "fmin", "fminf"})) return ReductionKind::min;
  return op.among({"max", "MAX", "fmax", "fmaxf"}) ? ReductionKind::max : ReductionKind::none;
}

// Whether `source` combines the accumulator with other operands by the operator of `kind` alone.
bool accumulates(const CExpr& grouped, ReductionKind kind, const std::function<bool(const CExpr&)>& is_accumulator) {
  const CExpr& source = ungrouped(grouped);
  if (source.kind == CExprKind::variable) return is_accumulator(source);
  if (reduction_kind(source) != kind) return false;
  return accumulates(source.operands[0], kind, is_accumulator) ||
         (source.token->text != "-" && accumulates(source.operands[1], kind, is_accumulator));
}

// x += e, x = x + e and their like, where nothing else in e is x.
void mark_reduction(const CExpr& expression, CScope& scope, KernelStatement& statement) {
  const ArrayAccess& target = statement.writes.front();
  std::vector<ArrayAccess>& reads = statement.reads;
  if (statement.writes.size() > 1 || std::ranges::count(reads, target) != 1) return;
  const CToken& op = *expression.token;
  if (op.among({"+=", "-=", "++", "--"})) statement.reduction = ReductionKind::sum;
  if (op.text == "*=") statement.reduction = ReductionKind::product;
  if (op.text != "=") return;
  const auto is_accumulator = [&](const CExpr& variable) { return element_of(variable, scope) == target; };
  const ReductionKind kind = reduction_kind(ungrouped(expression.operands[1]));
  if (kind == ReductionKind::none || !accumulates(expression.operands[1], kind, is_accumulator)) return;
  statement.reduction = kind;
  std::iter_swap(reads.begin(), std::ranges::find(reads, target));
}

}  // namespace

KernelStatement read_statement(const CExpr& expression, CScope& scope) {
  const CExpr& bare = ungrouped(expression);
  if (bare.kind != CExprKind::assignment) {
    bare.token->fail("c_no_effect",
                     "Line {line}, column {column}: this statement assigns nothing; assign its value, or remove it");
  }
  StatementWriter writer(scope);
  writer.assignment(bare);
  writer.put(";");
  KernelStatement statement = writer.take();
  mark_reduction(bare, scope, statement);
  return statement;
}

CSubstitute substitute_for(const CExpr& initializer, const std::string& type, CScope& scope) {
  StatementWriter writer(scope);
  const bool cast = type != "int" || scope.number(initializer).type != CInteger{};
  const CExpr& bare = ungrouped(initializer);
  if (cast) writer.put("(" + type + ")(");
  writer.value(bare, 0);
  if (cast) writer.put(")");
  // A name may itself stand for an expression.
  std::vector<StatementPiece> pieces = writer.take().pieces;
  const bool substituted = bare.kind == CExprKind::variable && !scope.find(*bare.token).substitute.pieces.empty();
  const int own = substituted ? scope.find(*bare.token).substitute.binding : binding_of(bare);
  return {std::move(pieces), cast ? unary_binding : own};
}

std::string invariant_text(const CExpr& expression, CScope& scope) {
  scope.number(expression);
  StatementWriter writer(scope);
  writer.value(expression, 0);
  const std::vector<StatementPiece> pieces = writer.take().pieces;
  if (pieces.size() == 1) return pieces.front().text;
  expression.token->fail(
      "c_local_extent",
      "Line {line}, column {column}: the size of a local array must not change from one iteration to the next");
}

}  // namespace loopnest::inline transform::c_source
