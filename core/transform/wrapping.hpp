// Refuses the unsigned arithmetic that the model does not follow, with values at which it goes wrong.
#pragma once

#include "transform/translator.hpp"

namespace loopnest::inline transform::polyhedral {

// The parameters and dimensions of each set have their names in C.

// Throws Error if, at some of the points, a part of the expression leaves the range that it states.
void check_ranges(const Kernel& kernel, const Affine& affine, const isl::set& points, SourcePlace place);

// `endless` are the iterations around the loop in which its test never fails. Throws Error if there is one without a
// negative size.
void check_ends(const Kernel& kernel, const KernelNode& loop, const isl::set& endless);

}  // namespace loopnest::inline transform::polyhedral
