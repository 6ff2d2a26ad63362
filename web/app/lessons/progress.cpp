#include "app/lessons/progress.hpp"

#include <algorithm>

namespace loopnest::inline app {
namespace {

// Far more than a site has, since a browser's storage also holds those that it once had.
constexpr std::size_t max_recorded = 10'000;

using TextsByStep = std::map<std::string, std::string>;

void merge_by_step(TextsByStep& own, const TextsByStep& stored, const std::string& shown_step) {
  for (const auto& [step, text] : stored) {
    if (step != shown_step || !own.contains(step)) own[step] = text;
  }
}

template <typename Map, typename Encode>
void set_members(Json& json, std::string_view key, const Map& map, Encode encode_value) {
  if (map.empty()) return;
  Json members = Json::object();
  for (const auto& [name, value] : map) members.set(name, encode_value(value));
  json.set(key, std::move(members));
}

void set_predictions(Json& json, const LessonRecord& record) {
  set_members(json, "predictions", record.predictions, [](const std::string& choice) { return Json(choice); });
}

Json encode_record(const LessonRecord& record, bool with_predictions) {
  Json json = Json::object();
  if (!record.step.empty()) json.set("step", record.step);
  if (with_predictions) set_predictions(json, record);
  set_members(json, "hints", record.hints, [](Count given) { return Json(given); });
  set_members(json, "work", record.work, [](const std::string& state) { return parse_json(state); });
  if (!record.met.empty()) json.set("met", Json::array(record.met));
  return json;
}

std::vector<std::pair<std::string, Field>> members_under(const Field& field, std::string_view key) {
  const auto object = field.find(key);
  return object ? object->members(max_recorded) : std::vector<std::pair<std::string, Field>>{};
}

std::vector<std::string> ids_under(const Field& field, std::string_view key) {
  std::vector<std::string> ids;
  if (const auto list = field.find(key)) {
    for (const Field& id : list->items(max_recorded)) ids.push_back(id.text());
  }
  return ids;
}

LessonRecord decode_record(const Field& field) {
  field.allow({"step", "predictions", "hints", "work", "met"});
  LessonRecord record{.met = ids_under(field, "met")};
  if (const auto step = field.find("step")) record.step = step->text();
  for (const auto& [step, choice] : members_under(field, "predictions")) record.predictions[step] = choice.text();
  for (const auto& [step, given] : members_under(field, "hints")) record.hints[step] = given.whole(0, max_recorded);
  for (const auto& [step, state] : members_under(field, "work")) record.work[step] = state.copy().text();
  return record;
}

}  // namespace

const LessonRecord& LessonProgress::record(const std::string& lesson_id) const {
  static const LessonRecord blank;
  const auto found = records.find(lesson_id);
  return found == records.end() ? blank : found->second;
}

void add_once(std::vector<std::string>& ids, const std::string& id) {
  if (std::ranges::count(ids, id) == 0) ids.push_back(id);
}

void merge_stored(LessonProgress& progress, const LessonProgress& stored) {
  for (const std::string& id : stored.completed) add_once(progress.completed, id);
  for (const auto& [id, kept] : stored.records) {
    LessonRecord& own = progress.records[id];
    const std::string shown_step = id == progress.id ? progress.step : "";
    if (shown_step.empty() && !kept.step.empty()) own.step = kept.step;
    merge_by_step(own.predictions, kept.predictions, shown_step);
    merge_by_step(own.work, kept.work, shown_step);
    for (const auto& [step, given] : kept.hints) own.hints[step] = std::max(own.hints[step], given);
    for (const std::string& step : kept.met) add_once(own.met, step);
  }
}

Json encode(const LessonProgress& progress) {
  Json json = Json::object();
  if (!progress.id.empty()) json.set("id", progress.id);
  if (!progress.step.empty()) json.set("step", progress.step);
  const LessonRecord& open = progress.record(progress.id);
  set_predictions(json, open);
  if (!progress.completed.empty()) json.set("completed", Json::array(progress.completed));
  set_members(json, "records", progress.records,
              [&](const LessonRecord& record) { return encode_record(record, &record != &open); });
  return json;
}

LessonProgress decode_lesson_progress(const Field& field) {
  field.allow({"id", "step", "predictions", "completed", "records"});
  LessonProgress progress{.completed = ids_under(field, "completed")};
  if (const auto id = field.find("id")) progress.id = id->text();
  if (const auto step = field.find("step")) progress.step = step->text();
  for (const auto& [id, record] : members_under(field, "records")) progress.records[id] = decode_record(record);
  for (const auto& [step, choice] : members_under(field, "predictions")) {
    progress.records[progress.id].predictions[step] = choice.text();
  }
  return progress;
}

}  // namespace loopnest::inline app
