#include "app/saved/storage.hpp"

#include <utility>
#include <vector>

#include "api/codec.hpp"
#include "app/saved/sharing.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::size_t max_answers = 32;

// A damaged copy counts as none.
LessonProgress read_stored(const std::string& text) {
  if (text.empty()) return {};
  try {
    const Json json = parse_json(text);
    return decode_lesson_progress(Field(json));
  } catch (const Error&) {
    return {};
  }
}

// The latest first.
std::vector<Solution> stored_answers(const Host& host) {
  std::vector<Solution> answers;
  const std::string text = host.stored("homework");
  if (text.empty()) return answers;
  try {
    const Json json = parse_json(text);
    for (const Field& answer : Field(json).items(max_answers)) {
      Solution read;
      decode(answer, read);
      answers.push_back(std::move(read));
    }
  } catch (const Error&) {
    return answers;
  }
  return answers;
}

bool keeps_answer(const State& state) { return is_homework(state) && !state.view.embed.embedded(); }

}  // namespace

State with_stored_progress(State state, const Host& host) {
  if (!state.view.embed.embedded()) merge_stored(state.view.lesson, read_stored(host.stored("lessons")));
  return with_stored_answer(std::move(state), host);
}

State with_stored_answer(State state, const Host& host) {
  if (!keeps_answer(state) || state.view.practice.mapping) return state;
  for (const auto& [problem, mapping] : stored_answers(host)) {
    if (problem == state.request) state.view.practice.mapping = mapping;
  }
  return state;
}

void store_answer(const State& before, const State& edited, Host& host) {
  const std::optional<Mapping>& mapping = edited.view.practice.mapping;
  const bool same_homework = keeps_answer(before) && keeps_answer(edited) && before.request == edited.request;
  if (!same_homework || mapping == before.view.practice.mapping) return;
  Json answers = Json::array();
  std::size_t kept = 0;
  if (mapping) answers.push(encode(Solution{edited.request, *mapping}));
  for (const Solution& other : stored_answers(host)) {
    if (other.request != edited.request && ++kept < max_answers) answers.push(encode(other));
  }
  host.store("homework", answers.text());
}

void store_progress(const State& state, Host& host, bool drop_work) {
  if (state.view.embed.embedded()) return;
  const std::string before = host.stored("lessons");
  LessonProgress all = read_stored(before);
  LessonProgress own = state.view.lesson;
  merge_stored(own, all);
  if (drop_work) own.records[own.id].work.erase(own.step);
  // In the stored order, so that two tabs do not take turns to rewrite it.
  for (const std::string& id : own.completed) add_once(all.completed, id);
  all.records = std::move(own.records);
  if (all == LessonProgress{}) return;
  if (const std::string after = encode(all).text(); after != before) host.store("lessons", after);
}

void forget_progress(State& state, Host& host) {
  state.view.lesson = {};
  if (!state.view.embed.embedded()) host.store("lessons", {});
}

}  // namespace loopnest::inline app
