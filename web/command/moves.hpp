// What a student might do next in a challenge.
#pragma once

#include <vector>

#include "command/desk.hpp"

namespace loopnest::inline command {

// Small changes to the desk's state, each of a part that the challenge frees. Some will be refused.
std::vector<App::Change> moves_at(Desk& desk, const LessonStep& step);

}  // namespace loopnest::inline command
