// C's expressions, as written.
#pragma once

#include <string>

#include "transform/c/lexer.hpp"
#include "transform/c/types.hpp"

namespace loopnest::inline transform::c_source {

enum class CExprKind : std::uint8_t { constant, variable, call, group, cast, unary, binary, select, assignment };

struct CExpr {
  CExprKind kind = CExprKind::constant;
  // The constant, name or operator. x++ and ++x are both an assignment with one operand.
  const CToken* token = nullptr;
  std::vector<CExpr> operands;  // a variable's are its subscripts
  std::string type;             // of a cast
  int height = 1;
};

// One that may be an assignment, but has no comma operator. Refuses pointers, members and strings.
CExpr parse_expression(CCursor& cursor);

// Without the parentheses around it.
const CExpr& ungrouped(const CExpr& expression);

// A keyword or a well-known name of a type, or a qualifier.
bool is_type_word(const CToken& token);

}  // namespace loopnest::inline transform::c_source
