#include "transform/code/expression.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "transform/isl_values.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

// Half of what an int holds, so that a sum of two smaller numbers still fits.
constexpr long large_number = 1L << 30;
// A smaller factor overflows only a size in the millions.
constexpr long large_factor = 1L << 10;

constexpr std::array<const char*, 3> usual_names{"imin", "imax", "floordiv"};
constexpr std::array<const char*, 3> macro_bodies{"(a, b) ((a) < (b) ? (a) : (b))", "(a, b) ((a) > (b) ? (a) : (b))",
                                                  "(a, b) ((a) < 0 ? -(((b) - 1 - (a)) / (b)) : (a) / (b))"};

bool reaches(const isl::ast_expr& expression, long magnitude) {
  return expression.isa<isl::ast_expr_int>() && expression.as<isl::ast_expr_int>().val().abs().ge(magnitude);
}

isl_ast_expr_op_type type_of(const isl::ast_expr& expression) {
  return expression.isa<isl::ast_expr_op>() ? isl_ast_expr_op_get_type(expression.get()) : isl_ast_expr_op_error;
}

// isl's quotients and remainders are exact, or of a dividend that is not negative, so C's rounding is right for them.
const char* product_sign(isl_ast_expr_op_type type) {
  if (type == isl_ast_expr_op_mul) return " * ";
  if (type == isl_ast_expr_op_div || type == isl_ast_expr_op_pdiv_q) return " / ";
  return type == isl_ast_expr_op_pdiv_r || type == isl_ast_expr_op_zdiv_r ? " % " : nullptr;
}

}  // namespace

int slope_sign(const isl::ast_expr& expression, const std::string& identifier) {
  if (expression.isa<isl::ast_expr_id>()) return expression.as<isl::ast_expr_id>().id().name() == identifier ? 1 : 0;
  if (!expression.isa<isl::ast_expr_op>()) return 0;
  const auto op = expression.as<isl::ast_expr_op>();
  const auto of = [&](int arg) { return slope_sign(op.arg(arg), identifier); };
  switch (type_of(op)) {
    case isl_ast_expr_op_minus:
      return -of(0);
    case isl_ast_expr_op_add:
      return std::clamp(of(0) + of(1), -1, 1);
    case isl_ast_expr_op_sub:
      return std::clamp(of(0) - of(1), -1, 1);
    case isl_ast_expr_op_mul:
      return op.arg(0).isa<isl::ast_expr_int>() ? op.arg(0).as<isl::ast_expr_int>().val().sgn() * of(1) : 0;
    case isl_ast_expr_op_div:
      return of(0);
    default:
      return 0;
  }
}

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

void ExpressionWriter::bind(const std::string& identifier, std::string text, bool negated) {
  const Binding binding = text.starts_with('(') ? Binding::sign : Binding::atom;  // a cast
  bound_[identifier] = {{std::move(text), binding}, negated};
}

std::string ExpressionWriter::subtraction(const isl::ast_expr& expression) {
  std::string text;
  for (const auto& [magnitude, negative] : summands(expression, true)) {
    if (magnitude.text != "0") text += (negative ? " - " : " + ") + enclosed(magnitude, Binding::product);
  }
  return text;
}

std::string ExpressionWriter::enclosed(const Written& written, Binding least) {
  return written.binding < least ? "(" + written.text + ")" : written.text;
}

// "i - t" where isl says "-t + i". C rounds towards 0, so a minus may stand before a quotient or a remainder as it is.
ExpressionWriter::Written ExpressionWriter::sum(Summands summands) {
  const auto positive = std::ranges::find(summands, false, &Summand::negative);
  if (positive != summands.end()) std::rotate(summands.begin(), positive, positive + 1);
  if (summands.size() == 1 && !summands.front().negative) return summands.front().magnitude;
  std::string text;
  for (const auto& [magnitude, negative] : summands) {
    if (!text.empty()) {
      text += negative ? " - " : " + ";
    } else if (negative) {
      text = "-";
    }
    text += enclosed(magnitude, Binding::product);
  }
  if (summands.size() > 1) return {text, Binding::sum};
  return {text, summands.front().magnitude.binding == Binding::product ? Binding::product : Binding::sign};
}

ExpressionWriter::Written ExpressionWriter::write(const isl::ast_expr& expression, bool negated) {
  return sum(summands(expression, negated));
}

ExpressionWriter::Summands ExpressionWriter::summands(const isl::ast_expr& expression, bool negated) {
  if (expression.isa<isl::ast_expr_int>()) {
    const isl::val value = expression.as<isl::ast_expr_int>().val();
    large_number_ = large_number_ || reaches(expression, large_number);
    return {{{owned_text(isl_val_to_str(value.abs().get()))}, negated ? value.is_pos() : value.is_neg()}};
  }
  if (expression.isa<isl::ast_expr_id>()) {
    const std::string name = expression.as<isl::ast_expr_id>().id().name();
    const auto found = bound_.find(name);
    if (found == bound_.end()) return {{{name}, negated}};
    return {{found->second.magnitude, found->second.negative != negated}};
  }
  const auto op = expression.as<isl::ast_expr_op>();
  const isl_ast_expr_op_type type = type_of(op);
  if (type == isl_ast_expr_op_minus) return summands(op.arg(0), !negated);
  if (type == isl_ast_expr_op_add || type == isl_ast_expr_op_sub) {
    Summands all = summands(op.arg(0), negated);
    append(all, summands(op.arg(1), negated != (type == isl_ast_expr_op_sub)));
    return all;
  }
  if (type == isl_ast_expr_op_min || type == isl_ast_expr_op_max) {
    const Macro macro = (type == isl_ast_expr_op_min) != negated ? min : max;
    return {{{call(macro, op, 0, static_cast<int>(op.n_arg()), negated)}}};
  }
  const char* const sign = product_sign(type);
  if (sign == nullptr) return {{operation(op), negated}};
  large_number_ = large_number_ || (type == isl_ast_expr_op_mul && reaches(op.arg(0), large_factor));
  const Summand left = factor(op.arg(0));
  const Summand right = factor(op.arg(1));  // of a quotient or a remainder, a positive number
  return {
      {{enclosed(left.magnitude, Binding::product) + sign + enclosed(right.magnitude, Binding::sign), Binding::product},
       negated != (left.negative != right.negative)}};
}

ExpressionWriter::Summand ExpressionWriter::factor(const isl::ast_expr& expression) {
  Summands all = summands(expression, false);
  return all.size() == 1 ? std::move(all.front()) : Summand{sum(std::move(all))};
}

ExpressionWriter::Written ExpressionWriter::operation(const isl::ast_expr_op& op) {
  switch (type_of(op)) {
    case isl_ast_expr_op_and:
    case isl_ast_expr_op_and_then:
      return logic(op, " && ");
    case isl_ast_expr_op_or:
    case isl_ast_expr_op_or_else:
      return logic(op, " || ");
    case isl_ast_expr_op_eq:
      return comparison(op, " == ", " == ");
    case isl_ast_expr_op_le:
      return comparison(op, " <= ", " >= ");
    case isl_ast_expr_op_lt:
      return comparison(op, " < ", " > ");
    case isl_ast_expr_op_ge:
      return comparison(op, " >= ", " <= ");
    case isl_ast_expr_op_gt:
      return comparison(op, " > ", " < ");
    case isl_ast_expr_op_fdiv_q:
      return {call(floor_divide, op, 0, 2, false)};
    case isl_ast_expr_op_cond:
    case isl_ast_expr_op_select:
      return {enclosed(write(op.arg(0)), Binding::logic) + " ? " + enclosed(write(op.arg(1)), Binding::logic) + " : " +
                  text(op.arg(2)),
              Binding::choice};
    default:
      isl::exception::throw_invalid("not an index expression", __FILE_NAME__, __LINE__);
  }
  return {};
}

// Only a run of one operator goes without parentheses, as compilers' warnings ask.
ExpressionWriter::Written ExpressionWriter::logic(const isl::ast_expr_op& op, const char* sign) {
  const Binding left = type_of(op.arg(0)) == type_of(op) ? Binding::logic : Binding::comparison;
  return {enclosed(write(op.arg(0)), left) + sign + enclosed(write(op.arg(1)), Binding::comparison), Binding::logic};
}

// "i >= 0" rather than "-i <= 0".
ExpressionWriter::Written ExpressionWriter::comparison(const isl::ast_expr_op& op, const char* sign,
                                                       const char* mirrored) {
  const bool mirror = std::ranges::all_of(summands(op.arg(0), false), &Summand::negative);
  return {enclosed(write(op.arg(0), mirror), Binding::sum) + (mirror ? mirrored : sign) +
              enclosed(write(op.arg(1), mirror), Binding::sum),
          Binding::comparison};
}

// Nests as a balanced tree, since a macro repeats each of its arguments.
std::string ExpressionWriter::call(Macro macro, const isl::ast_expr_op& op, int from, int to, bool negated) {
  if (to - from == 1) return text(op.arg(from), negated);
  used_[macro] = true;
  const int middle = (from + to) / 2;
  return macro_names_[macro] + "(" + call(macro, op, from, middle, negated) + ", " +
         call(macro, op, middle, to, negated) + ")";
}

}  // namespace loopnest::inline transform::polyhedral
