// The affine meaning of a bound, a subscript or a condition.
#pragma once

#include <functional>

#include "transform/c/expression.hpp"

namespace loopnest::inline transform::c_source {

// A number with the type that C gives it. kernel.hpp says how an unsigned one is held.
struct CValue {
  Affine affine;
  CInteger type;
};

// What a name stands for; it throws Error if that is not an integer known before the statement runs.
using NameMeaning = std::function<CValue(const CToken&)>;

// Both throw Error, with the reason, at the first part that is not affine.
CValue affine_number(const CExpr& expression, const NameMeaning& meaning);
Affine affine_condition(const CExpr& expression, const NameMeaning& meaning);

// As a cast or an assignment at `token` converts it.
Affine converted(const CValue& value, CInteger type, const CToken& token);

}  // namespace loopnest::inline transform::c_source
