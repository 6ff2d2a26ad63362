// How tightly C's operators bind; the larger, the tighter.
#pragma once

#include <string_view>

namespace loopnest::inline transform::c_source {

inline constexpr int select_binding = 1;
inline constexpr int unary_binding = 12;
inline constexpr int atom_binding = 13;

// 0 for anything but a binary operator.
constexpr int binary_binding(std::string_view op) {
  if (op == "*" || op == "/" || op == "%") return 11;
  if (op == "+" || op == "-") return 10;
  if (op == "<<" || op == ">>") return 9;
  if (op == "<" || op == "<=" || op == ">" || op == ">=") return 8;
  if (op == "==" || op == "!=") return 7;
  if (op == "&") return 6;
  if (op == "^") return 5;
  if (op == "|") return 4;
  if (op == "&&") return 3;
  return op == "||" ? 2 : 0;
}

constexpr bool is_assignment(std::string_view op) { return op.ends_with('=') && binary_binding(op) == 0; }

}  // namespace loopnest::inline transform::c_source
