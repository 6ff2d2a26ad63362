// Finds the loop nest in a source file, and declares what is in scope there.
#include <algorithm>
#include <functional>

#include "base/names.hpp"
#include "transform/c/stages.hpp"

namespace loopnest::inline transform::c_source {
namespace {

struct Function {
  const CToken* name = nullptr;
  Tokens body;
};

[[noreturn]] void refuse_pragma(const CToken& pragma) {
  pragma.fail("c_pragma_unmatched",
              "Line {line}, column {column}: there must be one #pragma scop, and one #pragma endscop after it");
}

std::optional<Tokens> between_pragmas(Tokens tokens) {
  std::vector<const CToken*> pragmas;
  for (const CToken& token : tokens) {
    if (token.kind != CTokenKind::scop && token.kind != CTokenKind::endscop) continue;
    if (pragmas.size() == 2 || (token.kind == CTokenKind::scop) != pragmas.empty()) refuse_pragma(token);
    pragmas.push_back(&token);
  }
  if (pragmas.empty()) return std::nullopt;
  if (pragmas.size() == 1) refuse_pragma(*pragmas.front());
  return Tokens(pragmas[0] + 1, pragmas[1] + 1);
}

bool has_loop(Tokens tokens) {
  return std::ranges::any_of(tokens, [](const CToken& token) { return token.among({"for", "while"}); });
}

// Those before the first loop outside any function.
std::vector<Function> functions_in(Tokens tokens) {
  std::vector<Function> functions;
  for (CCursor cursor(tokens); !cursor.done() && !cursor.next_is("for");) {
    const CToken& name = cursor.peek();
    const bool called = name.is_name() && !name.among({"if", "while", "switch"}) && cursor.peek(1).text == "(";
    cursor.skip();
    if (called) cursor.skip();
    if (!called || !cursor.next_is("{")) continue;
    const CToken* brace = &cursor.peek();
    cursor.skip();
    const Tokens body(brace + 1, &cursor.peek());
    if (std::ranges::count(body, "}", &CToken::text) <= std::ranges::count(body, "{", &CToken::text))
      cursor.refuse("}");
    functions.push_back({&name, body});
  }
  return functions;
}

void declare_all(const std::vector<CDeclarator>& declarators, CScope& scope) {
  for (const CDeclarator& declarator : declarators) scope.declare_outside(declarator);
}

// If one is next. It stops before the semicolon or, in a function's definition, the brace.
std::optional<std::vector<CDeclarator>> read_declaration(CCursor& cursor, CScope& scope) {
  if (cursor.accept("typedef")) {
    for (const CDeclarator& declarator : parse_declaration(cursor)) scope.declare_type(declarator);
    while (!cursor.done() && !cursor.next_is(";")) cursor.skip();
    return std::vector<CDeclarator>{};
  }
  if (!at_declaration(cursor)) return std::nullopt;
  std::vector<CDeclarator> declarators = parse_declaration(cursor);
  declare_all(declarators, scope);
  return declarators;
}

// Up to a semicolon or a brace. Gives the variables that the headers of its loops declare.
std::vector<CDeclarator> pass_statement(CCursor& cursor, CScope& scope) {
  std::vector<CDeclarator> counters;
  for (bool controls = false; !cursor.done() && !cursor.peek().among({";", "{"}); cursor.skip()) {
    if (cursor.peek().kind == CTokenKind::scop) {
      if (!controls) continue;
      cursor.peek().fail("c_pragma_unbraced",
                         "Line {line}, column {column}: #pragma scop follows an if or a loop that has no braces; put "
                         "braces around both pragmas");
    }
    scope.note_effects();
    controls = controls || cursor.peek().among({"for", "while", "do", "if", "else"});
    CCursor header = cursor;
    if (!header.accept("for") || !header.accept("(") || !at_declaration(header)) continue;
    for (CDeclarator& counter : parse_declaration(header)) {
      counter.initializer = {};
      counters.push_back(std::move(counter));
    }
  }
  return counters;
}

}  // namespace

Tokens find_region(Tokens tokens) {
  if (const std::optional<Tokens> region = between_pragmas(tokens)) return *region;
  std::vector<Function> functions = functions_in(tokens);
  const Tokens rest = functions.empty() ? tokens : Tokens(&functions.back().body.back() + 1, &tokens.back() + 1);
  std::erase_if(functions, [](const Function& function) { return !has_loop(function.body); });
  if (functions.empty() || has_loop(rest)) return rest;
  const auto is_kernel = [](const Function& function) { return function.name->text.starts_with("kernel"); };
  if (std::ranges::any_of(functions, is_kernel)) std::erase_if(functions, std::not_fn(is_kernel));
  if (functions.size() == 1) return functions.front().body;
  functions[1].name->fail("c_several_functions",
                          "Line {line}, column {column}: both {other} and {text} have loops; put #pragma scop and "
                          "#pragma endscop around the nest to transform",
                          {{"other", excerpt(functions[0].name->text)}});
}

void read_context(Tokens before, CScope& scope) {
  std::set<const CToken*> unclosed;
  for (const CToken& token : before.first(before.size() - 1)) {
    if (token.text == "{") unclosed.insert(&token);
    if (token.text == "}" && !unclosed.empty()) unclosed.erase(std::prev(unclosed.end()));
  }
  for (CCursor cursor(before); !cursor.done();) {
    const auto declarators = read_declaration(cursor, scope);
    if (!declarators && cursor.peek().is_name() && cursor.peek(1).text == "=")
      scope.assign_outside(parse_assignment(cursor));
    const std::vector<CDeclarator> counters = pass_statement(cursor, scope);
    if (cursor.next_is("{")) scope.note_effects();
    // Only a block that is still open at the end is entered.
    if (!unclosed.contains(&cursor.peek())) {
      cursor.skip();
      continue;
    }
    cursor.take();
    scope.open();
    declare_all(counters, scope);
    if (declarators && declarators->size() == 1 && declarators->front().parameters)
      declare_all(parse_parameters(*declarators->front().parameters), scope);
  }
}

Tokens find_nest(Tokens region, CScope& scope) {
  CCursor cursor(region);
  while (cursor.next_is(";") || read_declaration(cursor, scope)) cursor.expect(";");
  const CToken* const first = &cursor.peek();
  const CToken* last_statement = first;
  while (!cursor.done()) {
    const bool ends_statement = cursor.peek().among({";", "{"});
    cursor.skip();
    if (ends_statement && !cursor.done()) last_statement = &cursor.peek();
  }
  return {first, (last_statement->text == "return" ? last_statement : &region.back()) + 1};
}

}  // namespace loopnest::inline transform::c_source
