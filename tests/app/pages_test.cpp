#include <doctest/doctest.h>

#include "app/classroom.hpp"
#include "app/files.hpp"
#include "app/navigation.hpp"
#include "app/saved/saved_state.hpp"
#include "app/saved/sharing.hpp"

namespace loopnest {
namespace {

State worked_state() {
  return parse_state(R"({"page": "transform", "request": {"source": "mine[0] = 1;"}, "view": {"tab": "time",
    "practice": {"mapping": "DRAM: M960 N64 K3"}, "requests": [{"workload": "lecture-thin", "arch": "paper"},
    {"task": "network", "arch": "paper", "layers": [{"workload": "lecture-fc"}]}, {"task": "axes", "cores": 3}]}})");
}

// But for the progress in the lessons.
std::string work_after_turning(State state) {
  turn_to(state, "transform");
  state.view.lesson = {};
  return state_json(state);
}

TEST_CASE("no lesson costs the reader their work, and neither does a reload in it") {
  Classroom room;
  const std::string work = state_json(worked_state());
  room.edit([](State& state) { state = worked_state(); });
  for (const ShelvedLesson& entry : room.shelf) {
    INFO(entry.id);
    room.edit([&](State& state) { open_lesson(state, entry.id); });
    for (const LessonStep& step : entry.lesson->steps) {
      room.open(entry, step);
      CHECK(same_questions(room.app.state(), step.state));
    }
    CHECK(work_after_turning(room.app.state()) == work);
    CHECK(work_after_turning(parse_link(room.host.link)) == work);
    CHECK(state_json(shared_state(room.app.state(), {})).find("mine") == std::string::npos);
  }
}

TEST_CASE("a lesson waits as it was left, and work done meanwhile is kept") {
  Classroom room;
  room.open_challenge("register-file");
  room.edit([](State& state) { state.request.arch.levels[2].bytes = 48; });
  const SearchRequest attempt = room.app.state().request;
  room.edit([](State& state) { turn_to(state, "explore"); });
  CHECK(room.app.state().request == attempt);

  room.edit([](State& state) { state.request.arch.levels[2].bytes = 96; });
  room.edit([](State& state) { turn_to(state, "lessons"); });
  CHECK(room.app.state().request == attempt);
  room.edit([](State& state) { open_lesson(state, {}); });
  open_files(room.app, {{"kernel.c", "a[0] = 1;"}});
  CHECK(room.app.next_state().page == "transform");
  CHECK(room.app.next_state().request.arch.levels[2].bytes == 96);
}

TEST_CASE("a script that enters and leaves a lesson by the page alone keeps the reader's work") {
  Classroom room;
  room.edit([](State& state) {
    state = worked_state();
    state.page = "lessons";
  });
  room.open_challenge("blocking");
  std::string json = state_json(room.app.state());
  json.replace(json.find("lessons"), std::string_view("lessons").size(), "explore");
  CHECK(same_questions(parse_state(json), worked_state()));
}

}  // namespace
}  // namespace loopnest
