#include "transform/c/declaration.hpp"

#include "base/names.hpp"

namespace loopnest::inline transform::c_source {
namespace {

bool is_qualifier(const CToken& token) {
  return (is_type_word(token) && type_kind(token.text) == CTypeKind::unknown && token.text != "void") ||
         token.among({"restrict", "__restrict", "__restrict__"});
}

// A typedef's name is one that another name follows.
bool at_type(const CCursor& cursor) {
  const CToken& token = cursor.peek();
  if (!token.is_name() || token.among({"else", "do", "return", "goto", "case", "typedef", "for", "if", "while"}))
    return false;
  return is_type_word(token) || token.text == "enum" || (token.text == "std" && is_type_word(cursor.peek(3))) ||
         cursor.peek(1).is_name();
}

CDeclarator parse_type(CCursor& cursor) {
  CDeclarator common;
  std::vector<std::string> words;
  const auto awaits_name = [&] { return words.empty() || words.back() == "struct" || words.back() == "enum"; };
  while (!cursor.done() && cursor.peek().is_name() && (is_type_word(cursor.peek()) || awaits_name())) {
    const CToken& word = cursor.take();
    if (word.text == "std" && cursor.accept(":") && cursor.accept(":")) continue;
    common.constant = common.constant || word.among({"const", "constexpr"});
    common.is_static = common.is_static || word.among({"static", "extern"});
    if (!is_qualifier(word)) words.emplace_back(word.text);
  }
  common.type = joined(words, " ");
  return common;
}

// Up to and with the first of `ends` outside brackets, which is not taken.
Tokens tokens_until(CCursor& cursor, std::initializer_list<std::string_view> ends) {
  const CToken* first = &cursor.peek();
  while (!cursor.done() && !cursor.peek().among(ends)) cursor.skip();
  return {first, &cursor.peek() + 1};
}

CDeclarator parse_declarator(CCursor& cursor, CDeclarator declarator) {
  bool bracketed = false;  // as in double (*a)[N]
  for (; cursor.peek().among({"*", "("}) || is_qualifier(cursor.peek()); cursor.take()) {
    if (cursor.done()) break;
    declarator.pointers += cursor.next_is("*") ? 1 : 0;
    bracketed = bracketed || cursor.next_is("(");
  }
  // POLYBENCH_2D(a, N, M, n, m) declares the array a.
  const std::string_view first = cursor.peek().text;
  const bool polybench =
      first.starts_with("POLYBENCH_") && first.size() > 10 && is_digit(first[10]) && cursor.peek(1).text == "(";
  declarator.name = &cursor.peek(polybench ? 2 : 0);
  if (!declarator.name->is_name()) return declarator;
  cursor.take();
  if (polybench) {
    declarator.pointers = static_cast<std::size_t>(first[10] - '0');
    cursor.skip();
  }
  if (bracketed) cursor.accept(")");
  for (; cursor.accept("["); cursor.accept("]")) declarator.extents.push_back(tokens_until(cursor, {"]"}));
  if (cursor.accept("(")) {
    declarator.parameters = tokens_until(cursor, {")"});
    cursor.accept(")");
  }
  if (cursor.accept("=")) declarator.initializer = tokens_until(cursor, {",", ";", "for"});
  return declarator;
}

// One without a value of its own is a symbolic size.
std::vector<CDeclarator> parse_enumerators(CCursor& cursor) {
  std::vector<CDeclarator> enumerators;
  for (; !cursor.done() && !cursor.accept("}"); cursor.accept(",")) {
    CDeclarator& enumerator =
        enumerators.emplace_back(CDeclarator{.name = &cursor.take(), .type = "int", .constant = true});
    if (cursor.accept("=")) enumerator.initializer = tokens_until(cursor, {",", "}"});
  }
  return enumerators;
}

}  // namespace

bool at_declaration(const CCursor& cursor) { return at_type(cursor) && !cursor.peek(1).among({"for", "if"}); }

std::vector<CDeclarator> parse_declaration(CCursor& cursor) {
  const CDeclarator common = parse_type(cursor);
  std::vector<CDeclarator> declarators;
  if (common.type.starts_with("enum") && cursor.accept("{")) declarators = parse_enumerators(cursor);
  if (common.type.starts_with("struct") && cursor.next_is("{")) cursor.skip();
  for (bool more = true; more; more = cursor.accept(",")) {
    CDeclarator declarator = parse_declarator(cursor, common);
    if (declarator.name->is_name()) declarators.push_back(std::move(declarator));
  }
  return declarators;
}

CDeclarator parse_assignment(CCursor& cursor) { return parse_declarator(cursor, {}); }

std::vector<CDeclarator> parse_parameters(Tokens tokens) {
  std::vector<CDeclarator> parameters;
  for (CCursor cursor(tokens); !cursor.done(); cursor.accept(",")) {
    CDeclarator parameter = parse_declarator(cursor, parse_type(cursor));
    if (parameter.name->is_name()) parameters.push_back(std::move(parameter));
    tokens_until(cursor, {","});
  }
  return parameters;
}

CExpr parse_part(Tokens tokens) {
  CCursor cursor(tokens);
  CExpr expression = parse_expression(cursor);
  if (!cursor.done()) cursor.refuse(";");
  return expression;
}

}  // namespace loopnest::inline transform::c_source
