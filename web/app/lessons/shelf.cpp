#include "app/lessons/shelf.hpp"

#include <algorithm>

#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::size_t max_lessons = 200;

ShelvedLesson shelved(Answers& answers, const std::string& id) {
  if (auto mistake = bad_lesson_id(id)) return {id, lesson_index_path, nullptr, std::move(mistake)};
  const std::string path = "lessons/" + id + ".json";
  const Loaded<Lesson>& file = answers.load(path, parse_lesson);
  return {id, path, file.content ? &*file.content : nullptr, file.error};
}

}  // namespace

std::vector<std::string> parse_lesson_index(std::string_view json) {
  const Json document = parse_json(json);
  const Field root(document);
  throw_if_error(root);
  check_version(root);
  root.allow({"version", "lessons"});
  std::vector<std::string> ids;
  for (const Field& item : root["lessons"].items(max_lessons)) add_once(ids, item.text());
  return ids;
}

// An id becomes part of an address, and must not lead out of the folder.
std::optional<Message> bad_lesson_id(const std::string& id) {
  const auto allowed = [](char c) { return is_word_character(c) || c == '-'; };
  if (!id.empty() && id != "index" && std::ranges::all_of(id, allowed)) return std::nullopt;
  return message("lesson_file_name",
                 "\"{id}\" cannot name a lesson; give its file's name without .json, in letters, digits, - and _",
                 {{"id", excerpt(id)}}, "lessons");
}

const Loaded<std::vector<std::string>>& lesson_index(Answers& answers) {
  return answers.load(lesson_index_path, parse_lesson_index);
}

std::vector<ShelvedLesson> lesson_shelf(Answers& answers) {
  const std::optional<std::vector<std::string>>& ids = lesson_index(answers).content;
  if (!ids) return {};
  return mapped(*ids, [&](const std::string& id) { return shelved(answers, id); });
}

}  // namespace loopnest::inline app
