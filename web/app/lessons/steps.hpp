// Going from step to step of a lesson, without losing what was done in any.
#pragma once

#include <optional>
#include <string>

#include "app/lessons/lesson.hpp"

namespace loopnest::inline app {

// These keep what is the reader's, as stage_lesson does. A challenge opens with the work that is on record for it.
void open_step(State& state, const std::string& lesson_id, const LessonStep& step);
// Goes to a lesson, or with no id to the list.
void open_lesson(State& state, const std::string& lesson_id);

// Where the student left off, or else the first. A completed lesson starts again.
const LessonStep& step_to_resume(const LessonProgress& progress, const std::string& lesson_id, const Lesson& lesson);

// Whether the problem or the mapping is no longer what the step starts from.
bool is_altered(const State& state, const LessonStep& step);

// Notes that the student is at this step of the open lesson, and their work on its challenge.
void record_step(State& state, const LessonStep& step);

// The position of the open lesson's first challenge that is not met, or else the number of its steps.
std::size_t first_unmet(const LessonProgress& progress, const Lesson& lesson);

// The position of the option that the student chose in this step.
std::optional<std::size_t> chosen_option(const LessonProgress& progress, const LessonStep& step);

}  // namespace loopnest::inline app
