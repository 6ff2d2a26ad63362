#include "transform/c/expression.hpp"

#include <algorithm>
#include <utility>

#include "base/names.hpp"
#include "transform/c/binding.hpp"

namespace loopnest::inline transform::c_source {
namespace {

// Everything that walks an expression recurses.
constexpr int max_height = 300;

template <typename... Operands>
CExpr node(CExprKind kind, const CToken& token, Operands&&... operands) {
  CExpr made{.kind = kind, .token = &token};
  (made.operands.push_back(std::forward<Operands>(operands)), ...);
  return made;
}

CExpr measured(CExpr expression) {
  for (const CExpr& operand : expression.operands) expression.height = std::max(expression.height, operand.height + 1);
  if (expression.height <= max_height) return expression;
  expression.token->fail(
      "c_expression_long",
      "Line {line}, column {column}: the expression chains more than {limit} operators, which is the limit; split it",
      {{"limit", Count{max_height}}});
}

class ExpressionParser {
 public:
  explicit ExpressionParser(CCursor& cursor) : cursor_(cursor) {}

  CExpr assignment() {
    const CNesting nesting(depth_, cursor_.peek());
    CExpr left = binary(select_binding + 1);
    if (cursor_.next_is("?")) {
      const CToken& mark = cursor_.take();
      CExpr chosen = assignment();
      cursor_.expect(":");
      return measured(node(CExprKind::select, mark, std::move(left), std::move(chosen), assignment()));
    }
    if (cursor_.peek().kind != CTokenKind::symbol || !is_assignment(cursor_.peek().text)) return left;
    const CToken& op = cursor_.take();
    return measured(node(CExprKind::assignment, op, std::move(left), assignment()));
  }

 private:
  CExpr binary(int least) {
    CExpr left = unary();
    while (binary_binding(cursor_.peek().text) >= least) {
      const CToken& op = cursor_.take();
      left = measured(node(CExprKind::binary, op, std::move(left), binary(binary_binding(op.text) + 1)));
    }
    return left;
  }

  // A name in parentheses is a type, too, if an operand follows with no operator between.
  [[nodiscard]] bool at_cast() const {
    if (!cursor_.next_is("(") || !cursor_.peek(1).is_name()) return false;
    const CToken& after = cursor_.peek(3);
    return is_type_word(cursor_.peek(1)) ||
           (cursor_.peek(2).text == ")" && (after.is_name() || after.kind == CTokenKind::number || after.text == "("));
  }

  CExpr unary() {
    const CToken& token = cursor_.peek();
    refuse_indirection(token, {"*", "&"});
    if (!at_cast() && !token.among({"-", "+", "!", "~", "++", "--"})) return postfix();
    const CNesting nesting(depth_, token);
    cursor_.take();
    if (token.text != "(")
      return measured(node(token.text.size() == 2 ? CExprKind::assignment : CExprKind::unary, token, unary()));
    std::vector<std::string> words;
    while (cursor_.peek().is_name()) words.emplace_back(cursor_.take().text);
    refuse_indirection(cursor_.peek(), {"*"});
    cursor_.expect(")");
    CExpr cast = node(CExprKind::cast, token, unary());
    cast.type = joined(words, " ");
    return measured(std::move(cast));
  }

  CExpr postfix() {
    CExpr operand = primary();
    // A macro puts an array's name in parentheses.
    if (cursor_.next_is("[") && ungrouped(operand).kind == CExprKind::variable) operand = CExpr(ungrouped(operand));
    while (operand.kind == CExprKind::variable && cursor_.accept("[")) {
      operand.operands.push_back(assignment());
      cursor_.expect("]");
    }
    refuse_indirection(cursor_.peek(), {".", "->", "["});
    operand = measured(std::move(operand));
    if (!cursor_.peek().among({"++", "--"})) return operand;
    return measured(node(CExprKind::assignment, cursor_.take(), std::move(operand)));
  }

  CExpr primary() {
    const CToken& token = cursor_.peek();
    if (token.kind == CTokenKind::number || token.text.starts_with('\'')) return constant(cursor_.take());
    if (cursor_.accept("(")) {
      CExpr group = node(CExprKind::group, token, assignment());
      cursor_.expect(")");
      return group;
    }
    if (token.kind == CTokenKind::literal || token.text == "sizeof") {
      token.fail("c_unsupported", "Line {line}, column {column}: {text} is not supported in a loop nest");
    }
    if (!token.is_name() || is_type_word(token) || token.among({"for", "if", "else"})) {
      if (cursor_.done() || static_cast<unsigned char>(token.text.front()) >= 0x80U) cursor_.refuse("…");
      token.fail("c_operand_missing",
                 "Line {line}, column {column}: a number or a variable is missing before \"{text}\"");
    }
    cursor_.take();
    if (!cursor_.accept("(")) return node(CExprKind::variable, token);
    CExpr call = node(CExprKind::call, token);
    check_function(token);
    while (!cursor_.accept(")")) {
      if (!call.operands.empty() && !cursor_.accept(",")) cursor_.refuse(")");
      call.operands.push_back(assignment());
    }
    return call;
  }

  static CExpr constant(const CToken& token) {
    const std::string text = lower(token.text);
    const bool well_formed =
        token.kind == CTokenKind::literal
            ? text.size() > 2 && text.back() == '\''
            : text.find_first_not_of(text.starts_with("0x") ? "0123456789abcdefxp.+-ul" : "0123456789.e+-ful") ==
                      std::string::npos &&
                  std::ranges::count(text, '.') < 2;
    if (well_formed) return node(CExprKind::constant, token);
    token.fail("c_bad_number", "Line {line}, column {column}: {text} is not a number; a product needs its *");
  }

  // Only a function that touches no memory can be moved with its statement.
  static void check_function(const CToken& name) {
    constexpr std::string_view pure =
        " abs labs llabs fabs min max fmin fmax fdim fma fmod remainder floor ceil floord ceild round rint "
        "lround lrint nearbyint trunc copysign ldexp sqrt rsqrt cbrt hypot pow exp exp2 expm1 log log2 log10 log1p "
        "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma isnan isinf scalar_val "
        "sqrt_fun exp_fun pow_fun ";
    const auto known = [&](const std::string& word) { return pure.find(" " + word + " ") != std::string_view::npos; };
    const std::string word = lower(name.text);
    if (known(word) || ((word.back() == 'f' || word.back() == 'l') && known(word.substr(0, word.size() - 1)))) return;
    name.fail("c_unknown_function",
              "Line {line}, column {column}: {text} is not a math function, so what it reads and writes is unknown; "
              "write it out, make it a macro, or leave it outside #pragma scop");
  }

  static void refuse_indirection(const CToken& token, std::initializer_list<std::string_view> symbols) {
    if (!token.among(symbols)) return;
    token.fail("c_pointer",
               "Line {line}, column {column}: pointers and struct members are not supported; index an array by its "
               "name, as in a[i]");
  }

  CCursor& cursor_;
  int depth_ = 0;
};

}  // namespace

CExpr parse_expression(CCursor& cursor) { return ExpressionParser(cursor).assignment(); }

const CExpr& ungrouped(const CExpr& expression) {
  const CExpr* inner = &expression;
  while (inner->kind == CExprKind::group) inner = inner->operands.data();
  return *inner;
}

bool is_type_word(const CToken& token) {
  return token.is_name() &&
         (type_kind(token.text) != CTypeKind::unknown ||
          token.among({"void", "const", "constexpr", "static", "extern", "inline", "register", "volatile"}));
}

}  // namespace loopnest::inline transform::c_source
