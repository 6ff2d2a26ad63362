// The lessons that lie beside the explorer. Each is a file of its own, so one that is wrong spoils no other.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/answers.hpp"
#include "app/lessons/lesson.hpp"

namespace loopnest::inline app {

inline constexpr const char* lesson_index_path = "lessons/index.json";

struct ShelvedLesson {
  std::string id;
  std::string path;
  const Lesson* lesson = nullptr;  // null while it is on its way, or if it cannot be read
  std::optional<Message> error;
};

// Throws Error.
std::vector<std::string> parse_lesson_index(std::string_view json);
std::optional<Message> bad_lesson_id(const std::string& id);

// The ids in the index, in its order.
const Loaded<std::vector<std::string>>& lesson_index(Answers& answers);

// Empty until the index has come.
std::vector<ShelvedLesson> lesson_shelf(Answers& answers);

}  // namespace loopnest::inline app
