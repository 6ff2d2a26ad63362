// A nest's instances at a small size, in the order of a schedule.
#pragma once

#include "transform/dependences.hpp"

namespace loopnest::inline transform::polyhedral {

// See source_instances() for what the side means.
IterationSpace iteration_space(const Kernel& kernel, const Schedule& schedule,
                               const std::vector<DirectDependence>& dependences, Count side);

}  // namespace loopnest::inline transform::polyhedral
