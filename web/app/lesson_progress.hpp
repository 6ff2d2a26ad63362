// How far a student has come in the lessons. Lessons and steps go by their ids, so a link survives edits to a lesson.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "api/codec.hpp"

namespace loopnest {

struct LessonProgress {
  std::string id;    // the open lesson; the list of lessons shows if empty
  std::string step;  // the lesson starts afresh if it has no such step
  std::vector<std::pair<std::string, std::string>>
      predictions;                     // in the open lesson: a step, and the choice made there
  std::vector<std::string> completed;  // lessons whose challenge was met
  bool operator==(const LessonProgress&) const = default;
};

Json encode(const LessonProgress& progress, const SearchRequest& request);
LessonProgress decode_lesson_progress(const Field& field, const SearchRequest& request);

}  // namespace loopnest
