// Plays a challenge by the page's own rules.
#pragma once

#include <string>

#include "command/desk.hpp"

namespace loopnest::inline command {

// Gives a way to meet the step's challenge, in the form of its "solution": that one, if it has one, or else the first
// that a search finds. Throws Error if it is met from the start, or no way is found.
std::string solve_challenge(Desk& desk, const LessonStep& step);

}  // namespace loopnest::inline command
