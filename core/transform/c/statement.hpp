// An assignment's accesses, and its text with gaps for the iterators.
#pragma once

#include "transform/c/meaning/scope.hpp"

namespace loopnest::inline transform::c_source {

// Leaves `place` and `iterators` to the caller.
KernelStatement read_statement(const CExpr& expression, CScope& scope);

// What to print for a local integer that keeps the value it is declared with.
CSubstitute substitute_for(const CExpr& initializer, const std::string& type, CScope& scope);

// An affine expression as C. Throws Error if it has an iterator in it.
std::string invariant_text(const CExpr& expression, CScope& scope);

}  // namespace loopnest::inline transform::c_source
