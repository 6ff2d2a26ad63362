#include "app/lesson_progress.hpp"

namespace loopnest {

Json encode(const LessonProgress& lesson_progress, [[maybe_unused]] const SearchRequest& request) {
  Json json = Json::object();
  json.set("id", lesson_progress.id);
  return json;
}

LessonProgress decode_lesson_progress(const Field& field, [[maybe_unused]] const SearchRequest& request) {
  LessonProgress lesson_progress;
  field.allow({"id"});
  lesson_progress.id = field["id"].text();
  return lesson_progress;
}

}  // namespace loopnest
