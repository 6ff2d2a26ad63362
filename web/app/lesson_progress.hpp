// How far a student has come in a lesson.
#pragma once

#include "api/codec.hpp"

namespace loopnest {

struct LessonProgress {
  std::string id;
  bool operator==(const LessonProgress&) const = default;
};

Json encode(const LessonProgress& lesson_progress, const SearchRequest& request);
LessonProgress decode_lesson_progress(const Field& field, const SearchRequest& request);

}  // namespace loopnest
