#include "transform/c/affine.hpp"

#include <bit>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline transform::c_source {
namespace {

constexpr Count max_constant = Count{1} << 53;
// Names that stand for expressions, and abs, could double the terms at every use.
constexpr std::size_t max_terms = 500;

Affine number(Count value) { return {.value = value}; }
bool is_number(const Affine& affine) { return affine.op == AffineOp::number; }

bool is_constant(const Affine& affine) { return !has_op(affine, {AffineOp::iterator, AffineOp::parameter}); }

std::size_t terms(const Affine& affine) { return 1 + sum_of(affine.operands, terms); }

Affine folded(AffineOp op, std::vector<Affine> operands, Count value = 0) {
  Affine made{op, value, std::move(operands)};
  return op < AffineOp::less_equal && is_constant(made) ? number(affine_value(made, {}, {})) : made;
}

// A constant comes last, and joins one that is there.
Affine sum(const Affine& a, const Affine& b) {
  if (is_number(a) && !is_number(b)) return sum(b, a);
  if (b == number(0)) return a;
  if (is_number(b) && a.op == AffineOp::add && is_number(a.operands[1]))
    return sum(a.operands[0], sum(a.operands[1], b));
  return folded(AffineOp::add, {a, b});
}

Affine scaled(const Affine& a, Count factor) {
  if (factor == 0) return number(0);
  return factor == 1 ? a : folded(AffineOp::times, {a}, factor);
}

Affine quotient(AffineOp op, const Affine& a, Count divisor) {
  if (divisor < 0) return quotient(op, op == AffineOp::remainder ? a : scaled(a, -1), -divisor);
  if (divisor == 1) return op == AffineOp::remainder ? number(0) : a;
  return folded(op, {a}, divisor);
}

Affine negation(const Affine& condition) { return folded(AffineOp::negation, {condition}); }

Affine chosen(const Affine& test, const Affine& a, const Affine& b) {
  if (is_constant(test)) return affine_value(test, {}, {}) != 0 ? a : b;
  // a < b ? a : b, as a macro writes it, is a minimum, which keeps a loop's bound in one piece.
  const auto tests = [&](const Affine& low, const Affine& high) {
    return test.op == AffineOp::less_equal && test.operands[0] == low &&
           (test.operands[1] == high || test.operands[1] == sum(high, number(-1)));
  };
  if (tests(a, b)) return folded(AffineOp::min, {a, b});
  return tests(b, a) ? folded(AffineOp::max, {a, b}) : folded(AffineOp::select, {test, a, b});
}

[[noreturn]] void refuse_size(const CToken& token) {
  token.fail("c_constant_large", "Line {line}, column {column}: a constant here passes 2^53, which is the limit");
}

// The signed number with the same low bits.
Affine as_signed(const Affine& a, int bits) {
  if (is_number(a)) return bits == 32 ? number(static_cast<std::int32_t>(a.value)) : a;
  return {AffineOp::in_signed_range, bits, {a}};
}

// The number that C means, and not only its bits.
Affine exact(const Affine& a, CInteger type, const CToken& token) {
  if (!type.is_unsigned) return a;
  if (!is_number(a)) return {AffineOp::in_both_ranges, type.bits, {a}};
  if (a.value < 0 && type.bits > 32) refuse_size(token);
  return type.bits > 32 ? a : number(static_cast<std::uint32_t>(a.value));
}

// Both operands of an operator, converted to the type in which it works.
struct Operands {
  Operands(const CValue& left, const CValue& right, const CToken& op)
      : type(common_type(left.type, right.type)), a(converted(left, type, op)), b(converted(right, type, op)) {}

  CInteger type;
  Affine a;
  Affine b;
};

Affine comparison(std::string_view op, Operands both) {
  auto& [type, left, right] = both;
  if (type.is_unsigned) {
    left = as_signed(left, type.bits);
    right = as_signed(right, type.bits);
  }
  if (op == "==" || op == "!=") {
    const Affine equal = folded(AffineOp::equal, {left, right});
    return op == "==" ? equal : negation(equal);
  }
  if (op.front() == '>') std::swap(left, right);
  const bool strict = op.size() == 1;
  if (type.is_unsigned) return folded(strict ? AffineOp::unsigned_less : AffineOp::unsigned_less_equal, {left, right});
  return folded(AffineOp::less_equal, {left, strict ? sum(right, number(-1)) : right});
}

class AffineReader {
 public:
  explicit AffineReader(const NameMeaning& meaning) : meaning_(meaning) {}

  [[nodiscard]] CValue value(const CExpr& expression) const {
    CValue read = unchecked(expression);
    const CToken& token = *expression.token;
    if (std::abs(read.affine.value) > max_constant) refuse_size(token);
    if (read.type.is_unsigned && is_number(read.affine)) read.affine = as_signed(read.affine, read.type.bits);
    if (terms(read.affine) <= max_terms) return read;
    token.fail("c_affine_long",
               "Line {line}, column {column}: the bound or subscript has more than {limit} terms, which is the limit",
               {{"limit", Count{max_terms}}});
  }

  [[nodiscard]] Affine condition(const CExpr& grouped) const {
    const CExpr& expression = ungrouped(grouped);
    const CToken& op = *expression.token;
    const std::vector<CExpr>& operands = expression.operands;
    if (op.text == "!") return negation(condition(operands[0]));
    if (op.among({"&&", "||"}))
      return folded(op.text == "&&" ? AffineOp::both : AffineOp::either,
                    {condition(operands[0]), condition(operands[1])});
    if (!is_comparison(op)) return comparison("!=", {value(expression), {}, op});
    return comparison(op.text, {value(operands[0]), value(operands[1]), op});
  }

 private:
  static bool is_comparison(const CToken& op) { return op.among({"<", "<=", ">", ">=", "==", "!="}); }

  [[noreturn]] static void refuse(const CToken& token) {
    token.fail("c_not_affine",
               "Line {line}, column {column}: \"{text}\" is not affine; a bound, a subscript or an if takes integers, "
               "loop variables and sizes");
  }

  [[nodiscard]] CValue unchecked(const CExpr& expression) const {
    const CToken& token = *expression.token;
    const std::vector<CExpr>& operands = expression.operands;
    if (is_comparison(token) || token.among({"!", "&&", "||"}))
      return {folded(AffineOp::select, {condition(expression), number(1), number(0)})};
    switch (expression.kind) {
      case CExprKind::constant:
        return literal(token);
      case CExprKind::variable:
        if (operands.empty()) return meaning_(token);
        token.fail("c_data_dependent",
                   "Line {line}, column {column}: a bound, a subscript or an if cannot depend on the data in {text}; "
                   "?: can choose between values");
      case CExprKind::group:
        return value(operands[0]);
      case CExprKind::call:
        return call(token, operands);
      case CExprKind::binary: {
        const CValue left = value(operands[0]);
        return binary(token, left, value(operands[1]));
      }
      case CExprKind::select: {
        const Affine test = condition(operands[0]);
        const Operands arms{value(operands[1]), value(operands[2]), token};
        return {chosen(test, arms.a, arms.b), arms.type};
      }
      case CExprKind::cast:
        if (!holds_indices(expression.type)) refuse({.text = expression.type, .place = token.place});
        return {converted(value(operands[0]), promoted(expression.type), token), promoted(expression.type)};
      case CExprKind::unary: {
        if (token.text == "~") break;
        const CValue operand = value(operands[0]);
        return {scaled(operand.affine, token.text == "-" ? -1 : 1), operand.type};
      }
      case CExprKind::assignment:
        break;
    }
    refuse(token);
  }

  static CValue literal(const CToken& token) {
    const std::string text = lower(token.text);
    const bool hex = text.starts_with("0x");
    const int plain_base = text.starts_with('0') ? 8 : 10;
    Count value = 0;
    const char* const end = text.data() + text.find_last_not_of("ul") + 1;
    const auto [stop, error] = std::from_chars(text.data() + (hex ? 2 : 0), end, value, hex ? 16 : plain_base);
    if (error == std::errc::result_out_of_range) refuse_size(token);
    if (stop != end || error != std::errc{}) refuse(token);
    return {number(value), literal_type(text, value)};
  }

  static Count divisor(const CToken& token, const Operands& both) {
    if (is_number(both.b) && both.b.value != 0) return exact(both.b, both.type, token).value;
    token.fail("c_divisor",
               "Line {line}, column {column}: \"{text}\" is affine only with a constant other than 0 on its right");
  }

  static Affine remainder(const CToken& op, const Operands& both) {
    const Count by = divisor(op, both);
    // These are the low bits, which wrapping around leaves as they are.
    if (both.type.is_unsigned && std::has_single_bit(static_cast<std::uint64_t>(by)))
      return sum(both.a, scaled(quotient(AffineOp::floor_divide, both.a, by), -by));
    return quotient(AffineOp::remainder, exact(both.a, both.type, op), by);
  }

  static CValue binary(const CToken& op, const CValue& left, const CValue& right) {
    if (const Count by = right.affine.value; op.among({"<<", ">>"}) && is_number(right.affine) && by >= 0 && by < 53) {
      return {op.text == "<<" ? scaled(left.affine, Count{1} << by)
                              : quotient(AffineOp::floor_divide, exact(left.affine, left.type, op), Count{1} << by),
              left.type};
    }
    const Operands both(left, right, op);
    const auto& [type, a, b] = both;
    if (op.among({"+", "-"})) return {sum(a, op.text == "+" ? b : scaled(b, -1)), type};
    if (op.text == "/") return {quotient(AffineOp::divide, exact(a, type, op), divisor(op, both)), type};
    if (op.text == "%") return {remainder(op, both), type};
    if (op.text != "*") refuse(op);
    if (is_number(a) || is_number(b)) return {is_number(b) ? scaled(a, b.value) : scaled(b, a.value), type};
    op.fail("c_product",
            "Line {line}, column {column}: a product of two variables is not affine; make one a constant, or write "
            "a[i][j] for a[i*n+j]");
  }

  // But for abs, which takes an int, they are what the usual macros compute.
  [[nodiscard]] CValue call(const CToken& token, const std::vector<CExpr>& operands) const {
    const std::string name = lower(token.text);
    if (name == "abs" && operands.size() == 1) {
      const Affine a = converted(value(operands[0]), {}, token);
      return {folded(AffineOp::max, {a, scaled(a, -1)})};
    }
    if (operands.size() != 2) refuse(token);
    const Operands both{value(operands[0]), value(operands[1]), token};
    const auto& [type, a, b] = both;
    if (name == "min") return {chosen(comparison("<=", both), a, b), type};
    if (name == "max") return {chosen(comparison(">=", both), a, b), type};
    if (name != "floord" && name != "ceild") refuse(token);
    const Count sign = name == "floord" ? 1 : -1;
    return {scaled(quotient(AffineOp::floor_divide, scaled(exact(a, type, token), sign), divisor(token, both)), sign),
            type};
  }

  const NameMeaning& meaning_;
};

}  // namespace

CValue affine_number(const CExpr& expression, const NameMeaning& meaning) {
  return AffineReader(meaning).value(expression);
}

Affine affine_condition(const CExpr& expression, const NameMeaning& meaning) {
  return AffineReader(meaning).condition(expression);
}

Affine converted(const CValue& value, CInteger type, const CToken& token) {
  if (type.bits > value.type.bits) return exact(value.affine, value.type, token);
  const bool keeps_bits = type == value.type || (type.is_unsigned && !is_number(value.affine));
  return keeps_bits ? value.affine : as_signed(value.affine, type.bits);
}

}  // namespace loopnest::inline transform::c_source
