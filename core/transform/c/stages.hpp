// The parser's stages, in the order in which a source passes them.
#pragma once

#include "transform/c/lexer.hpp"
#include "transform/c/meaning/scope.hpp"
#include "transform/kernel.hpp"

namespace loopnest::inline transform::c_source {

// Expands macros, whose tokens take the place of their use, and settles #if. Of the directives, only #pragma scop and
// #pragma endscop remain, as one token each.
std::vector<CToken> preprocess(Tokens tokens);

// What lies between #pragma scop and #pragma endscop; or else the body of the function with the loops; or else
// everything but the functions before it. It comes with the token that ends it.
Tokens find_region(Tokens tokens);

// The code before a region may be any C: its declarations are noted, and the rest is passed over.
void read_context(Tokens before, CScope& scope);

// The region without the declarations that it starts with, which are noted, and without a final return.
Tokens find_nest(Tokens region, CScope& scope);

// An assignment's accesses, and its text with gaps for the iterators. Leaves `place` and `iterators` to the caller.
KernelStatement read_statement(const CExpr& expression, CScope& scope);

// What to print for a local integer that keeps the value it is declared with.
CSubstitute substitute_for(const CExpr& initializer, const std::string& type, CScope& scope);

// An affine expression as C. Throws Error if it has an iterator in it.
std::string invariant_text(const CExpr& expression, CScope& scope);

// Whether a condition holds up to some value of the iterator at `depth` and never beyond, in the direction of `step`.
// Unsigned numbers are taken not to wrap around here.
bool ends_loop(const Affine& condition, Count depth, Count step);

// `written` are the source's tokens, and `expanded` the same after the preprocessor. `nest` is a part of those, with
// the token that ends it. Throws Error if one use of a macro holds both a part of the nest and something else.
KernelFrame frame_around(std::string_view source, Tokens written, Tokens expanded, Tokens nest);

// The whole source, with this code for the nest.
std::string framed(const KernelFrame& frame, std::string_view code);

}  // namespace loopnest::inline transform::c_source
