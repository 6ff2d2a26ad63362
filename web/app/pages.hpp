// Going from page to page. The Lessons page has problems of its own, so the reader's work is set aside while it shows.
#pragma once

#include <string_view>

#include "app/state.hpp"

namespace loopnest::inline app {

// Leaving the Lessons page brings the reader's work back or, if they had none, takes the lesson's problem along.
// Returning finds the lesson as it was left. So turn first, and then edit.
void turn_to(State& state, std::string_view page);

// The same, unless a lesson is open, whose panels then show the edit.
void turn_unless_in_lesson(State& state, std::string_view page);

// Puts the problems and the view of `start` on the Lessons page. What is the reader's stays: their work, theme,
// language and progress, and an embed's settings.
void stage_lesson(State& state, const State& start);

}  // namespace loopnest::inline app
