#include "app/lesson_progress.hpp"

namespace loopnest {
namespace {

constexpr std::size_t max_steps_done = 200;

}  // namespace

Json encode(const LessonProgress& progress) {
  Json json = Json::object();
  if (!progress.id.empty()) json.set("id", progress.id);
  if (!progress.step.empty()) json.set("step", progress.step);
  if (!progress.predictions.empty()) {
    Json predictions = Json::object();
    for (const auto& [step, choice] : progress.predictions) predictions.set(step, choice);
    json.set("predictions", std::move(predictions));
  }
  if (!progress.completed.empty()) {
    json.set("completed", Json::array(progress.completed, [](const std::string& id) { return Json(id); }));
  }
  return json;
}

LessonProgress decode_lesson_progress(const Field& field) {
  field.allow({"id", "step", "predictions", "completed"});
  LessonProgress progress;
  if (const auto id = field.find("id")) progress.id = id->text();
  if (const auto step = field.find("step")) progress.step = step->text();
  if (const auto predictions = field.find("predictions")) {
    for (const auto& [step, choice] : predictions->members(max_steps_done)) {
      progress.predictions.emplace_back(step, choice.text());
    }
  }
  if (const auto completed = field.find("completed")) {
    for (const Field& id : completed->items(max_steps_done)) progress.completed.push_back(id.text());
  }
  return progress;
}

}  // namespace loopnest
