#include "app/lessons/storage.hpp"

#include "api/codec.hpp"

namespace loopnest::inline app {
namespace {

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

}  // namespace

State with_stored_progress(State state, const Host& host) {
  if (!state.view.embed.embedded()) merge_stored(state.view.lesson, read_stored(host.stored_progress()));
  return state;
}

void store_progress(const State& state, Host& host, bool drop_work) {
  if (state.view.embed.embedded()) return;
  const std::string before = host.stored_progress();
  LessonProgress all = read_stored(before);
  LessonProgress own = state.view.lesson;
  merge_stored(own, all);
  if (drop_work) own.records[own.id].work.erase(own.step);
  // In the stored order, so that two tabs do not take turns to rewrite it.
  for (const std::string& id : own.completed) add_once(all.completed, id);
  all.records = std::move(own.records);
  if (all == LessonProgress{}) return;
  if (const std::string after = encode(all).text(); after != before) host.store_progress(after);
}

void forget_progress(State& state, Host& host) {
  state.view.lesson = {};
  if (!state.view.embed.embedded()) host.store_progress({});
}

}  // namespace loopnest::inline app
