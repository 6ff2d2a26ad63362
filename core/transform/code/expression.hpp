// The expressions of isl's AST as C, with the macros that they need.
#pragma once

#include <isl/cpp.h>

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace loopnest::inline transform::polyhedral {

class ExpressionWriter {
 public:
  // Its macros keep clear of the `taken` names.
  explicit ExpressionWriter(const std::set<std::string>& taken);

  // From now on, isl's identifier is written as this C, or as minus it.
  void bind(const std::string& identifier, std::string text, bool negated = false);

  std::string text(const isl::ast_expr& expression, bool negated = false) { return write(expression, negated).text; }

  // What subtracts it from the operand before: " - n + 1", or nothing if it is 0.
  std::string subtraction(const isl::ast_expr& expression);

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

  struct Summand {
    Written magnitude;
    bool negative = false;
  };
  using Summands = std::vector<Summand>;

  // In parentheses if it binds less tightly than `least`.
  static std::string enclosed(const Written& written, Binding least);
  static Written sum(Summands summands);

  Written write(const isl::ast_expr& expression, bool negated = false);
  // Signs are moved outwards and cancelled, so that a loop that counts down reads as one.
  Summands summands(const isl::ast_expr& expression, bool negated);
  Summand factor(const isl::ast_expr& expression);
  Written operation(const isl::ast_expr_op& op);
  Written logic(const isl::ast_expr_op& op, const char* sign);
  Written comparison(const isl::ast_expr_op& op, const char* sign, const char* mirrored);
  std::string call(Macro macro, const isl::ast_expr_op& op, int from, int to, bool negated);

  std::map<std::string, Summand> bound_;
  std::array<std::string, macros> macro_names_;
  std::array<bool, macros> used_{};
  bool large_number_ = false;
};

// 1 if the expression rises with isl's identifier, -1 if it falls, and 0 if it does neither or is not linear in it.
int slope_sign(const isl::ast_expr& expression, const std::string& identifier);

// The name, with as many underscores after it as make it none of the `taken`.
std::string free_name(std::string name, const std::set<std::string>& taken);

}  // namespace loopnest::inline transform::polyhedral
