// How far a student has come in the lessons. Lessons and steps go by their ids, so a link survives edits to a lesson.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "document/field.hpp"

namespace loopnest::inline app {

// What was done in one lesson. The maps go by step.
struct LessonRecord {
  std::string step;  // where the student left off
  std::map<std::string, std::string> predictions;
  std::map<std::string, Count> hints;       // how many were given
  std::map<std::string, std::string> work;  // on a challenge, as a saved state
  std::vector<std::string> met;             // steps that were left with their challenge met
  bool operator==(const LessonRecord&) const = default;
};

struct LessonProgress {
  std::string id;    // the open lesson; the list of lessons shows if empty
  std::string step;  // if the lesson has no such step, it opens where the student left off
  std::map<std::string, LessonRecord> records;
  std::vector<std::string> completed;
  bool operator==(const LessonProgress&) const = default;

  // Empty for a lesson that was never begun.
  [[nodiscard]] const LessonRecord& record(const std::string& lesson_id) const;
};

void add_once(std::vector<std::string>& ids, const std::string& id);

// Adds what the browser has stored. Where the two differ that is the later, except in the step that is on show.
void merge_stored(LessonProgress& progress, const LessonProgress& stored);

Json encode(const LessonProgress& progress);
LessonProgress decode_lesson_progress(const Field& field);

}  // namespace loopnest::inline app
