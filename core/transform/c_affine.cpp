#include "transform/c_affine.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <utility>

#include "model/names.hpp"

namespace loopnest::c_source {
namespace {

constexpr Count max_constant = Count{1} << 53;
// Names that stand for expressions, and abs, could double the terms at every use.
constexpr std::size_t max_terms = 500;

Affine number(Count value) { return {.value = value}; }
bool is_number(const Affine& affine) { return affine.op == AffineOp::number; }

bool is_constant(const Affine& affine) {
  return affine.op != AffineOp::iterator && affine.op != AffineOp::parameter &&
         std::ranges::all_of(affine.operands, is_constant);
}

std::size_t terms(const Affine& affine) {
  std::size_t count = 1;
  for (const Affine& operand : affine.operands) count += terms(operand);
  return count;
}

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

class AffineReader {
 public:
  explicit AffineReader(const NameMeaning& meaning) : meaning_(meaning) {}

  [[nodiscard]] Affine value(const CExpr& expression) const {
    Affine affine = unchecked(expression);
    const CToken& token = *expression.token;
    if (std::abs(affine.value) > max_constant) refuse_size(token);
    if (terms(affine) <= max_terms) return affine;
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
    if (!is_comparison(op)) return negation(folded(AffineOp::equal, {value(expression), number(0)}));
    Affine left = value(operands[0]);
    Affine right = value(operands[1]);
    if (op.among({"==", "!="})) {
      const Affine equal = folded(AffineOp::equal, {left, right});
      return op.text == "==" ? equal : negation(equal);
    }
    if (op.text.front() == '>') std::swap(left, right);
    return folded(AffineOp::less_equal, {left, op.text.size() == 1 ? sum(right, number(-1)) : right});
  }

 private:
  static bool is_comparison(const CToken& op) { return op.among({"<", "<=", ">", ">=", "==", "!="}); }

  [[noreturn]] static void refuse(const CToken& token) {
    token.fail("c_not_affine",
               "Line {line}, column {column}: \"{text}\" is not affine; a bound, a subscript or an if takes integers, "
               "loop variables and sizes");
  }

  [[noreturn]] static void refuse_size(const CToken& token) {
    token.fail("c_constant_large", "Line {line}, column {column}: a constant here passes 2^53, which is the limit");
  }

  [[nodiscard]] Affine unchecked(const CExpr& expression) const {
    const CToken& token = *expression.token;
    const std::vector<CExpr>& operands = expression.operands;
    if (is_comparison(token) || token.among({"!", "&&", "||"}))
      return folded(AffineOp::select, {condition(expression), number(1), number(0)});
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
      case CExprKind::binary:
        return binary(token, value(operands[0]), value(operands[1]));
      case CExprKind::select:
        return select(operands);
      case CExprKind::cast:
        if (holds_indices(expression.type)) return value(operands[0]);
        refuse({.text = expression.type, .place = token.place});
      case CExprKind::unary:
        if (token.text != "~") return scaled(value(operands[0]), token.text == "-" ? -1 : 1);
        break;
      case CExprKind::assignment:
        break;
    }
    refuse(token);
  }

  static Affine literal(const CToken& token) {
    const std::string text = lower(token.text.substr(0, token.text.find_last_not_of("uUlL") + 1));
    const bool hex = text.starts_with("0x");
    const int plain_base = text.starts_with('0') ? 8 : 10;
    Count value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + (hex ? 2 : 0), end, value, hex ? 16 : plain_base);
    if (error == std::errc::result_out_of_range) refuse_size(token);
    if (stop != end || error != std::errc{}) refuse(token);
    return number(value);
  }

  static Count divisor(const CToken& token, const Affine& affine) {
    if (is_number(affine) && affine.value != 0) return affine.value;
    token.fail("c_divisor",
               "Line {line}, column {column}: \"{text}\" is affine only with a constant other than 0 on its right");
  }

  static Affine binary(const CToken& op, const Affine& a, const Affine& b) {
    if (op.among({"+", "-"})) return sum(a, op.text == "+" ? b : scaled(b, -1));
    if (op.among({"/", "%"}))
      return quotient(op.text == "/" ? AffineOp::divide : AffineOp::remainder, a, divisor(op, b));
    if (op.among({"<<", ">>"}) && is_number(b) && b.value >= 0 && b.value < 53) {
      return op.text == "<<" ? scaled(a, Count{1} << b.value)
                             : quotient(AffineOp::floor_divide, a, Count{1} << b.value);
    }
    if (op.text != "*") refuse(op);
    if (is_number(a) || is_number(b)) return is_number(b) ? scaled(a, b.value) : scaled(b, a.value);
    op.fail("c_product",
            "Line {line}, column {column}: a product of two variables is not affine; make one a constant, or write "
            "a[i][j] for a[i*n+j]");
  }

  [[nodiscard]] Affine call(const CToken& token, const std::vector<CExpr>& operands) const {
    const std::string name = lower(token.text);
    if (name == "abs" && operands.size() == 1) {
      const Affine a = value(operands[0]);
      return folded(AffineOp::max, {a, scaled(a, -1)});
    }
    if (operands.size() != 2) refuse(token);
    const Affine a = value(operands[0]);
    const Affine b = value(operands[1]);
    if (name == "min" || name == "max") return folded(name == "min" ? AffineOp::min : AffineOp::max, {a, b});
    if (name == "floord") return quotient(AffineOp::floor_divide, a, divisor(token, b));
    if (name == "ceild") return scaled(quotient(AffineOp::floor_divide, scaled(a, -1), divisor(token, b)), -1);
    refuse(token);
  }

  // a < b ? a : b, as a macro writes it, is a minimum, which keeps a loop's bound in one piece.
  [[nodiscard]] Affine select(const std::vector<CExpr>& operands) const {
    const Affine test = condition(operands[0]);
    const Affine a = value(operands[1]);
    const Affine b = value(operands[2]);
    if (is_constant(test)) return affine_value(test, {}, {}) != 0 ? a : b;
    const auto tests = [&](const Affine& low, const Affine& high) {
      return test.op == AffineOp::less_equal && test.operands[0] == low &&
             (test.operands[1] == high || test.operands[1] == sum(high, number(-1)));
    };
    if (tests(a, b)) return folded(AffineOp::min, {a, b});
    return tests(b, a) ? folded(AffineOp::max, {a, b}) : folded(AffineOp::select, {test, a, b});
  }

  const NameMeaning& meaning_;
};

std::optional<int> joint_slope(std::optional<int> a, std::optional<int> b) {
  if (!a || !b || *a * *b < 0) return std::nullopt;
  return *a != 0 ? a : b;
}

// 1 or -1 if it rises or falls without end as the iterator rises, 0 if it stays, and nothing otherwise.
std::optional<int> slope(const Affine& affine, Count depth, int sign = 1) {
  switch (affine.op) {
    case AffineOp::iterator:
      return affine.value == depth ? sign : 0;
    case AffineOp::add:
      return joint_slope(slope(affine.operands[0], depth, sign), slope(affine.operands[1], depth, sign));
    case AffineOp::times:
    case AffineOp::divide:
    case AffineOp::floor_divide:
      return slope(affine.operands[0], depth, affine.value < 0 ? -sign : sign);
    default:
      break;
  }
  if (std::ranges::all_of(affine.operands, [&](const Affine& operand) { return slope(operand, depth) == 0; })) return 0;
  return std::nullopt;
}

// The same for how far a condition is from holding.
std::optional<int> excess_slope(const Affine& condition, Count depth) {
  const std::vector<Affine>& operands = condition.operands;
  if (condition.op == AffineOp::both)
    return joint_slope(excess_slope(operands[0], depth), excess_slope(operands[1], depth));
  if (condition.op == AffineOp::less_equal)
    return joint_slope(slope(operands[0], depth), slope(operands[1], depth, -1));
  return slope(condition, depth);
}

}  // namespace

Affine affine_number(const CExpr& expression, const NameMeaning& meaning) {
  return AffineReader(meaning).value(expression);
}

Affine affine_condition(const CExpr& expression, const NameMeaning& meaning) {
  return AffineReader(meaning).condition(expression);
}

bool ends_loop(const Affine& condition, Count depth, Count step) {
  return excess_slope(condition, depth) == (step > 0 ? 1 : -1);
}

bool holds_indices(std::string_view type) {
  const CTypeKind kind = type_kind(type);
  const auto has = [&](std::string_view part) { return type.find(part) != std::string_view::npos; };
  return (kind == CTypeKind::integer || kind == CTypeKind::unsigned_integer) &&
         std::ranges::none_of(std::array{"char", "short", "8_t", "16_t", "ool"}, has);
}

}  // namespace loopnest::c_source
