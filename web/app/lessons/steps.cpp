#include "app/lessons/steps.hpp"

#include <algorithm>

#include "app/navigation.hpp"
#include "app/saved/saved_state.hpp"
#include "base/lists.hpp"

namespace loopnest::inline app {
namespace {

void go_to_step(State& state, const State& start, const std::string& lesson_id, const std::string& step_id) {
  stage_lesson(state, start);
  state.view.lesson.id = lesson_id;
  state.view.lesson.step = step_id;
}

State recorded_work(const LessonRecord& record, const LessonStep& step) {
  const auto work = record.work.find(step.id);
  if (!step.challenge || work == record.work.end()) return step.state;
  try {
    return parse_state(work->second);
  } catch (const Error&) {
    return step.state;  // a damaged record must not bar the step
  }
}

}  // namespace

void open_step(State& state, const std::string& lesson_id, const LessonStep& step) {
  go_to_step(state, recorded_work(state.view.lesson.record(lesson_id), step), lesson_id, step.id);
  state.view.lesson.records[lesson_id].step = step.id;
}

void open_lesson(State& state, const std::string& lesson_id) { go_to_step(state, opening_state(), lesson_id, {}); }

const LessonStep& step_to_resume(const LessonProgress& progress, const std::string& lesson_id, const Lesson& lesson) {
  const LessonStep* const left = item_with(lesson.steps, progress.record(lesson_id).step, &LessonStep::id);
  const bool afresh = left == nullptr || contains(progress.completed, lesson_id);
  return afresh ? lesson.steps.front() : *left;
}

bool is_altered(const State& state, const LessonStep& step) {
  return !same_questions(state, step.state) || state.view.practice.mapping != step.state.view.practice.mapping;
}

void record_step(State& state, const LessonStep& step) {
  LessonRecord& record = state.view.lesson.records[state.view.lesson.id];
  record.step = step.id;
  record.work.erase(step.id);
  if (!step.challenge || !is_altered(state, step)) return;
  // Staged in a blank state, the work is rid of all that is the reader's.
  State work = opening_state();
  stage_lesson(work, state);
  work.page = step.state.page;
  record.work[step.id] = state_json(work);
}

std::size_t first_unmet(const LessonProgress& progress, const Lesson& lesson) {
  if (contains(progress.completed, progress.id)) return lesson.steps.size();
  const auto unmet = std::ranges::find_if(lesson.steps, [&](const LessonStep& step) {
    return step.challenge && !contains(progress.record(progress.id).met, step.id);
  });
  return static_cast<std::size_t>(unmet - lesson.steps.begin());
}

std::optional<std::size_t> chosen_option(const LessonProgress& progress, const LessonStep& step) {
  const auto& made = progress.record(progress.id).predictions;
  const auto choice = made.find(step.id);
  if (!step.prediction || choice == made.end()) return std::nullopt;
  const std::vector<Prediction::Option>& options = step.prediction->options;
  const std::size_t option = index_of(options, choice->second, &Prediction::Option::id);
  return option < options.size() ? std::optional(option) : std::nullopt;
}

}  // namespace loopnest::inline app
