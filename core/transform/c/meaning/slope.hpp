// Whether a loop's test bounds its variable.
#pragma once

#include "transform/kernel.hpp"

namespace loopnest::inline transform::c_source {

// Whether a condition holds up to some value of the iterator at `depth` and never beyond, in the direction of `step`.
// Unsigned numbers are taken not to wrap around here.
bool ends_loop(const Affine& condition, Count depth, Count step);

}  // namespace loopnest::inline transform::c_source
