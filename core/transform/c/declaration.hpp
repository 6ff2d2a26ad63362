// C's declarations, as far as a loop nest depends on them.
#pragma once

#include <optional>

#include "transform/c/expression.hpp"

namespace loopnest::inline transform::c_source {

// One variable or function of a declaration. Its parts are kept as tokens, each with the one that ends it, because
// outside the loop nest they may be any C at all.
struct CDeclarator {
  const CToken* name = nullptr;
  std::string type;  // without qualifiers
  bool constant = false;
  bool is_static = false;
  std::size_t pointers = 0;
  std::vector<Tokens> extents;
  Tokens initializer;                // empty if there is none
  std::optional<Tokens> parameters;  // of a function

  [[nodiscard]] std::size_t rank() const { return pointers + extents.size(); }
};

bool at_declaration(const CCursor& cursor);

// Stops before the semicolon or, in a function's definition, the brace.
std::vector<CDeclarator> parse_declaration(CCursor& cursor);

// name = value, as if it declared the name with no type.
CDeclarator parse_assignment(CCursor& cursor);

std::vector<CDeclarator> parse_parameters(Tokens tokens);

// All of an extent or an initializer.
CExpr parse_part(Tokens tokens);

}  // namespace loopnest::inline transform::c_source
