// The steps that change only the tree, and nothing that a loop counts: fuse, distribute, split_band, combine_bands,
// mark.
#pragma once

#include "transform/steps/selection.hpp"

namespace loopnest::inline transform::polyhedral {

// As apply_step.
std::vector<std::string> regroup(const TransformStep& step, const std::vector<TreePlace>& loops, Schedule& schedule);

}  // namespace loopnest::inline transform::polyhedral
