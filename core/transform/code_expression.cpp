#include "transform/code_expression.hpp"

#include <cstdlib>
#include <memory>
#include <utility>

namespace loopnest::polyhedral {
namespace {

// Half of what an int holds, so that a sum of two smaller numbers still fits.
constexpr long large_number = 1L << 30;
// A smaller factor overflows only a size in the millions.
constexpr long large_factor = 1L << 10;

constexpr std::array<const char*, 3> usual_names{"imin", "imax", "floordiv"};
constexpr std::array<const char*, 3> macro_bodies{"(a, b) ((a) < (b) ? (a) : (b))", "(a, b) ((a) > (b) ? (a) : (b))",
                                                  "(a, b) ((a) < 0 ? -(((b) - 1 - (a)) / (b)) : (a) / (b))"};

std::string number_text(const isl::val& value) {
  const std::unique_ptr<char, decltype(&std::free)> text(isl_val_to_str(value.get()), &std::free);
  if (!text) isl::exception::throw_last_error(value.ctx());
  return text.get();
}

bool reaches(const isl::ast_expr& expression, long magnitude) {
  return expression.isa<isl::ast_expr_int>() && expression.as<isl::ast_expr_int>().val().abs().ge(magnitude);
}

isl_ast_expr_op_type type_of(const isl::ast_expr& expression) {
  return expression.isa<isl::ast_expr_op>() ? isl_ast_expr_op_get_type(expression.get()) : isl_ast_expr_op_error;
}

}  // namespace

std::string free_name(std::string name, const std::set<std::string>& taken) {
  while (taken.contains(name)) name += '_';
  return name;
}

ExpressionWriter::ExpressionWriter(const std::set<std::string>& taken) {
  for (std::size_t macro = 0; macro < macros; ++macro) macro_names_[macro] = free_name(usual_names[macro], taken);
}

std::string ExpressionWriter::definitions() const {
  std::string lines;
  for (std::size_t macro = 0; macro < macros; ++macro) {
    if (used_[macro]) lines += "#define " + macro_names_[macro] + macro_bodies[macro] + "\n";
  }
  return lines;
}

std::string ExpressionWriter::removals() const {
  std::string lines;
  for (std::size_t macro = 0; macro < macros; ++macro) {
    if (used_[macro]) lines += "#undef " + macro_names_[macro] + "\n";
  }
  return lines;
}

std::string ExpressionWriter::operand(const isl::ast_expr& expression, Binding least) {
  Written written = write(expression);
  return written.binding < least ? "(" + written.text + ")" : std::move(written.text);
}

ExpressionWriter::Written ExpressionWriter::write(const isl::ast_expr& expression) {
  if (expression.isa<isl::ast_expr_op>()) return operation(expression.as<isl::ast_expr_op>());
  if (expression.isa<isl::ast_expr_id>()) {
    const std::string name = expression.as<isl::ast_expr_id>().id().name();
    const auto found = bound_.find(name);
    if (found == bound_.end()) return {name};
    return {found->second, found->second.starts_with('(') ? Binding::sign : Binding::atom};
  }
  const isl::val value = expression.as<isl::ast_expr_int>().val();
  large_number_ = large_number_ || reaches(expression, large_number);
  return {number_text(value), value.is_neg() ? Binding::sign : Binding::atom};
}

ExpressionWriter::Written ExpressionWriter::operation(const isl::ast_expr_op& op) {
  const int operands = static_cast<int>(op.n_arg());
  switch (type_of(op)) {
    case isl_ast_expr_op_and:
    case isl_ast_expr_op_and_then:
      return infix(op, " && ", Binding::logic);
    case isl_ast_expr_op_or:
    case isl_ast_expr_op_or_else:
      return infix(op, " || ", Binding::logic);
    case isl_ast_expr_op_eq:
      return infix(op, " == ", Binding::comparison);
    case isl_ast_expr_op_le:
      return infix(op, " <= ", Binding::comparison);
    case isl_ast_expr_op_lt:
      return infix(op, " < ", Binding::comparison);
    case isl_ast_expr_op_ge:
      return infix(op, " >= ", Binding::comparison);
    case isl_ast_expr_op_gt:
      return infix(op, " > ", Binding::comparison);
    case isl_ast_expr_op_add:
      return sum(op);
    case isl_ast_expr_op_sub:
      return infix(op, " - ", Binding::sum);
    case isl_ast_expr_op_mul:
      large_number_ = large_number_ || reaches(op.arg(0), large_factor);
      return infix(op, " * ", Binding::product);
    // Exact, or of a dividend that is not negative, so C's rounding towards 0 is right.
    case isl_ast_expr_op_div:
    case isl_ast_expr_op_pdiv_q:
      return infix(op, " / ", Binding::product);
    case isl_ast_expr_op_pdiv_r:
    case isl_ast_expr_op_zdiv_r:
      return infix(op, " % ", Binding::product);
    case isl_ast_expr_op_minus:
      return {"-" + operand(op.arg(0), Binding::atom), Binding::sign};
    case isl_ast_expr_op_min:
      return {call(min, op, 0, operands)};
    case isl_ast_expr_op_max:
      return {call(max, op, 0, operands)};
    case isl_ast_expr_op_fdiv_q:
      return {call(floor_divide, op, 0, operands)};
    case isl_ast_expr_op_cond:
    case isl_ast_expr_op_select:
      return {operand(op.arg(0), Binding::logic) + " ? " + operand(op.arg(1), Binding::logic) + " : " + text(op.arg(2)),
              Binding::choice};
    default:
      isl::exception::throw_invalid("not an index expression", __FILE_NAME__, __LINE__);
  }
  return {};
}

ExpressionWriter::Written ExpressionWriter::infix(const isl::ast_expr_op& op, const char* sign, Binding binding) {
  const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
  // Only sums, products and runs of one logical operator chain without parentheses, as compilers' warnings ask.
  const bool chains = binding >= Binding::sum || (binding == Binding::logic && type_of(op.arg(0)) == type_of(op));
  return {operand(op.arg(0), chains ? binding : tighter) + sign + operand(op.arg(1), tighter), binding};
}

// "i - t" where isl says "-t + i".
ExpressionWriter::Written ExpressionWriter::sum(const isl::ast_expr_op& op) {
  if (type_of(op.arg(0)) != isl_ast_expr_op_minus) return infix(op, " + ", Binding::sum);
  const isl::ast_expr negated = op.arg(0).as<isl::ast_expr_op>().arg(0);
  return {operand(op.arg(1), Binding::sum) + " - " + operand(negated, Binding::product), Binding::sum};
}

// Nests as a balanced tree, since a macro repeats each of its arguments.
std::string ExpressionWriter::call(Macro macro, const isl::ast_expr_op& op, int from, int to) {
  if (to - from == 1) return text(op.arg(from));
  used_[macro] = true;
  const int middle = (from + to) / 2;
  return macro_names_[macro] + "(" + call(macro, op, from, middle) + ", " + call(macro, op, middle, to) + ")";
}

}  // namespace loopnest::polyhedral
