// The affine meaning of a bound, a subscript or a condition.
#pragma once

#include <functional>

#include "transform/c_expression.hpp"

namespace loopnest::c_source {

// What a name stands for; it throws Error if that is not an integer known before the statement runs.
using NameMeaning = std::function<Affine(const CToken&)>;

// Both throw Error, with the reason, at the first part that is not affine.
Affine affine_number(const CExpr& expression, const NameMeaning& meaning);
Affine affine_condition(const CExpr& expression, const NameMeaning& meaning);

// Whether a condition holds up to some value of the iterator at `depth` and never beyond, in the direction of `step`.
bool ends_loop(const Affine& condition, Count depth, Count step);

// Whether a type holds every index, so that converting to it changes none.
bool holds_indices(std::string_view type);

}  // namespace loopnest::c_source
