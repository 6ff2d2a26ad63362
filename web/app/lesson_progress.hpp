// How far a student has come in the lessons. Lessons and steps go by their ids, so a link survives edits to a lesson.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "api/field.hpp"

namespace loopnest {

struct LessonProgress {
  std::string id;    // the open lesson; the list of lessons shows if empty
  std::string step;  // the lesson starts afresh if it has no such step
  // In the open lesson: a step, and the choice made there.
  std::vector<std::pair<std::string, std::string>> predictions;
  std::vector<std::string> completed;  // lessons whose challenge was met
  bool operator==(const LessonProgress&) const = default;
};

Json encode(const LessonProgress& progress);
LessonProgress decode_lesson_progress(const Field& field);

}  // namespace loopnest
