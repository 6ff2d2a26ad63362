// A student at the Lessons page, without its drawing.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

#include "app/fake_host.hpp"
#include "app/lessons/shelf.hpp"
#include "app/lessons/tutor.hpp"
#include "base/names.hpp"

namespace loopnest {

inline std::string file_text(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

// The lessons of the repository, or the given files, with the real core behind them.
class Classroom {
 public:
  FakeHost host;
  App app{host};
  std::vector<ShelvedLesson> shelf;

  explicit Classroom(std::map<std::string, std::string> files = {}) {
    host.files = std::move(files);
    if (host.files.empty()) {
      const Json index = parse_json(host.files[lesson_index_path] = file_text("web/content/lessons/index.json"));
      for (const Field& id : Field(index)["lessons"].items()) {
        const std::string path = "lessons/" + id.text() + ".json";
        host.files[path] = file_text("web/content/" + path);
      }
    }
    load();
  }

  void load() {
    for (int frame = 0; frame < 3; ++frame) {
      app.begin_frame(0);
      shelf = lesson_shelf(app.answers());
    }
  }

  void open(const ShelvedLesson& entry, const LessonStep& step) {
    lesson_ = entry.lesson;
    step_ = &step;
    edit([&](State& state) { open_step(state, entry.id, step); });
  }

  void open_challenge(const std::string& id) {
    const ShelvedLesson& entry = *std::ranges::find(shelf, id, &ShelvedLesson::id);
    open(entry, entry.lesson->steps.back());
  }

  void edit(const App::Change& change) {
    REQUIRE_FALSE(app.try_edit(change));
    app.begin_frame(0);
  }

  // Asks once to start the searches, and again for their answers.
  template <typename Question>
  auto ask(const Question& question) {
    Tutor first(app, *lesson_, *step_);
    question(first);
    host.work();
    app.begin_frame(0);
    Tutor second(app, *lesson_, *step_);
    return question(second);
  }

  // The ids of the right choices, for each of a lesson's predictions in turn.
  std::string right_choices(const std::string& id) {
    const ShelvedLesson& entry = *std::ranges::find(shelf, id, &ShelvedLesson::id);
    std::vector<std::string> picked;
    for (const LessonStep& step : entry.lesson->steps) {
      if (!step.prediction) continue;
      open(entry, step);
      const std::vector<bool> right = ask([&](Tutor& tutor) { return tutor.right_options(*step.prediction); });
      for (std::size_t i = 0; i < right.size(); ++i) {
        if (right[i]) picked.push_back(step.prediction->options[i].id);
      }
    }
    return joined(picked);
  }

  Attempt attempt(const App::Change& change) {
    edit(change);
    return ask([&](Tutor& tutor) { return tutor.attempt(*step_->challenge); });
  }

 private:
  const Lesson* lesson_ = nullptr;
  const LessonStep* step_ = nullptr;
};

}  // namespace loopnest
