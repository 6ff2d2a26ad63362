#include "app/lesson_shelf.hpp"

#include <algorithm>

#include "model/names.hpp"

namespace loopnest {
namespace {

constexpr std::size_t max_lessons = 200;

std::vector<std::string> parse_index(std::string_view json) {
  const Json document = parse_json(json);
  const Field root(document);
  throw_if_error(root);
  check_version(root);
  root.allow({"version", "lessons"});
  std::vector<std::string> ids;
  for (const Field& item : root["lessons"].items(max_lessons)) {
    if (std::ranges::find(ids, item.text()) == ids.end()) ids.push_back(item.text());
  }
  return ids;
}

// An id becomes part of an address, and must not lead out of the folder.
bool is_file_name(std::string_view id) {
  return !id.empty() && id != "index" &&
         std::ranges::all_of(id, [](char c) { return is_word_character(c) || c == '-'; });
}

ShelvedLesson shelved(Answers& answers, const std::string& id) {
  if (!is_file_name(id)) {
    return {id, lesson_index_path, nullptr,
            message("lesson_file_name",
                    "\"{id}\" cannot name a lesson; give its file's name without .json, in letters, digits, - and _",
                    {{"id", excerpt(id)}}, "lessons")};
  }
  const std::string path = "lessons/" + id + ".json";
  const Loaded<Lesson>& file = answers.load(path, parse_lesson);
  return {id, path, file.content ? &*file.content : nullptr, file.error};
}

}  // namespace

const Loaded<std::vector<std::string>>& lesson_index(Answers& answers) {
  return answers.load(lesson_index_path, parse_index);
}

std::vector<ShelvedLesson> lesson_shelf(Answers& answers) {
  const std::optional<std::vector<std::string>>& ids = lesson_index(answers).content;
  if (!ids) return {};
  std::vector<ShelvedLesson> shelf;
  shelf.reserve(ids->size());
  for (const std::string& id : *ids) shelf.push_back(shelved(answers, id));
  return shelf;
}

}  // namespace loopnest
