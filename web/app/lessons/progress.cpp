#include "app/lessons/progress.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "document/field_lists.hpp"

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

FieldRule if_any(const auto& entries) {
  return {.range = {0, max_recorded}, .most = max_recorded, .written = !entries.empty()};
}

}  // namespace

const LessonRecord& LessonProgress::record(const std::string& lesson_id) const {
  static const LessonRecord blank;
  const auto found = records.find(lesson_id);
  return found == records.end() ? blank : found->second;
}

void add_once(std::vector<std::string>& ids, const std::string& id) {
  if (!contains(ids, id)) ids.push_back(id);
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

// A text that is JSON, and is saved as that.
struct AsJson {};
Json encode(const std::string& text, AsJson /*form*/) { return parse_json(text); }
void decode(const Field& field, std::string& text, AsJson /*form*/) { text = field.copy().text(); }

void list_fields(LessonRecord& record, auto& field, const LessonRecord& open) {
  field("step", record.step, if_any(record.step));
  field("predictions", record.predictions,
        {.most = max_recorded, .written = &record != &open && !record.predictions.empty()});
  field("hints", record.hints, if_any(record.hints));
  field("work", record.work, if_any(record.work), AsJson{});
  field("met", record.met, if_any(record.met));
}

// The open lesson's predictions stand beside its id, and not in its record.
void list_fields(LessonProgress& progress, auto& field) {
  field("id", progress.id, if_any(progress.id));
  field("step", progress.step, if_any(progress.step));
  const LessonRecord& open = progress.record(progress.id);
  TextsByStep predictions = open.predictions;
  field("predictions", predictions, if_any(predictions));
  field("completed", progress.completed, if_any(progress.completed));
  field("records", progress.records, if_any(progress.records), open);
  if (!field.reading) return;
  for (const auto& [step, choice] : predictions) progress.records[progress.id].predictions[step] = choice;
}

Json encode(const LessonProgress& progress) { return write_fields(progress); }
LessonProgress decode_lesson_progress(const Field& field) { return read_fields<LessonProgress>(field); }

}  // namespace loopnest::inline app
