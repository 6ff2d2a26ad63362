#include "transform/c_region.hpp"

#include <algorithm>
#include <functional>

#include "model/names.hpp"

namespace loopnest::c_source {
namespace {

using Tokens = std::span<const CToken>;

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

// Passes a block that closes before the end, and enters one that does not.
bool enters_block(CCursor& cursor, const std::set<const CToken*>& unclosed) {
  const bool enters = unclosed.contains(&cursor.peek());
  if (enters) cursor.take();
  if (!enters) cursor.skip();
  return enters;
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
    const std::vector<CDeclarator> declarators =
        at_declaration(cursor) ? parse_declaration(cursor) : std::vector<CDeclarator>{};
    declare_all(declarators, scope);
    while (!cursor.done() && !cursor.peek().among({";", "{"})) cursor.skip();
    if (!enters_block(cursor, unclosed)) continue;
    scope.open();
    if (declarators.size() == 1 && declarators[0].parameters)
      declare_all(parse_parameters(*declarators[0].parameters), scope);
  }
}

}  // namespace loopnest::c_source
