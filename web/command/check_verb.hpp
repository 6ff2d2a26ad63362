// `loopnest check`: the mistakes in lesson files, and a solution to each challenge.
#pragma once

#include <string>
#include <vector>

namespace loopnest::inline command {

// A path may be an index, which stands for its lessons. Throws Error at the end if any has a mistake.
void check_verb(const std::vector<std::string>& paths);

}  // namespace loopnest::inline command
