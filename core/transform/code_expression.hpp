// The expressions of isl's AST as C, with the macros that they need.
#pragma once

#include <isl/cpp.h>

#include <array>
#include <map>
#include <set>
#include <string>

namespace loopnest::polyhedral {

class ExpressionWriter {
 public:
  // Its macros keep clear of the `taken` names.
  explicit ExpressionWriter(const std::set<std::string>& taken);

  // From now on, isl's identifier is written as this C.
  void bind(const std::string& identifier, std::string text) { bound_[identifier] = std::move(text); }

  std::string text(const isl::ast_expr& expression) { return operand(expression, Binding::choice); }

  // Lines for the macros used so far. A function cannot be defined inside another, so they are not functions.
  [[nodiscard]] std::string definitions() const;
  [[nodiscard]] std::string removals() const;

  // Whether a number written so far leaves an int too little room.
  [[nodiscard]] bool has_large_number() const { return large_number_; }

 private:
  // From loose to tight.
  enum class Binding : std::uint8_t { choice, logic, comparison, sum, product, sign, atom };
  enum Macro : std::uint8_t { min, max, floor_divide, macros };

  struct Written {
    std::string text;
    Binding binding = Binding::atom;
  };

  // In parentheses if it binds less tightly than `least`.
  std::string operand(const isl::ast_expr& expression, Binding least);
  Written write(const isl::ast_expr& expression);
  Written operation(const isl::ast_expr_op& op);
  Written infix(const isl::ast_expr_op& op, const char* sign, Binding binding);
  Written sum(const isl::ast_expr_op& op);
  std::string call(Macro macro, const isl::ast_expr_op& op, int from, int to);

  std::map<std::string, std::string> bound_;
  std::array<std::string, macros> macro_names_;
  std::array<bool, macros> used_{};
  bool large_number_ = false;
};

// The name, with as many underscores after it as make it none of the `taken`.
std::string free_name(std::string name, const std::set<std::string>& taken);

}  // namespace loopnest::polyhedral
