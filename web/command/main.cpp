// The `loopnest` command: the core's verbs, and what reads a lesson or a saved state as the page does.
#include <filesystem>
#include <iostream>
#include <set>

#include "app/lessons/shelf.hpp"
#include "app/lessons/steps.hpp"
#include "app/saved/saved_state.hpp"
#include "cli/files.hpp"
#include "cli/terminal.hpp"
#include "cli/verbs.hpp"
#include "command/desk.hpp"

namespace loopnest::inline command {
namespace {

class Checker {
 public:
  void check(const std::filesystem::path& file) {
    if (!checked_.insert(file.lexically_normal()).second) return;
    try {
      const std::string text = read_text(file.string());
      if (file.filename() == "index.json") {
        check_index(file, text);
      } else {
        check_lesson(file, parse_lesson(text));
      }
    } catch (const Error& error) {
      report(file, error.detail().path, error.detail());
    }
  }

  [[nodiscard]] Count mistakes() const { return mistakes_; }

 private:
  static void say(const std::filesystem::path& file, const std::string& field, const std::string& text) {
    std::cout << printable(file_name(file.string()) + (field.empty() ? "" : ", at " + field) + ": " + text) << '\n'
              << std::flush;
  }

  void report(const std::filesystem::path& file, const std::string& field, const Message& mistake) {
    ++mistakes_;
    say(file, field, mistake.text);
  }

  void check_index(const std::filesystem::path& file, const std::string& text) {
    for (const std::string& id : parse_lesson_index(text)) {
      if (const auto mistake = bad_lesson_id(id)) {
        report(file, mistake->path, *mistake);
      } else {
        check(file.parent_path() / (id + ".json"));
      }
    }
  }

  void check_lesson(const std::filesystem::path& file, const Lesson& lesson) {
    const Count before = mistakes_;
    Desk desk(lesson);
    for (const Case& one : lesson.cases) {
      const auto mistake = desk.ask(lesson.steps.front(), [&](Tutor& tutor) {
        tutor.figures(one.name, false);
        return tutor.error();
      });
      if (mistake && one.among.empty()) report(file, "cases." + one.name, *mistake);
    }
    // A case that has no answer would be reported again by each formula that names it.
    if (mistakes_ > before) return;
    for (std::size_t position = 0; position < lesson.steps.size(); ++position) check_step(file, desk, lesson, position);
    if (mistakes_ == before) say(file, {}, "no mistakes");
  }

  void check_step(const std::filesystem::path& file, Desk& desk, const Lesson& lesson, std::size_t position) {
    const LessonStep& step = lesson.steps[position];
    const std::string field = item_path("steps", position);
    if (const auto refusal = desk.edit([&](State& state) { open_step(state, "checked", step); })) {
      return report(file, field, *refusal);
    }
    const Count before = mistakes_;
    for (const Quote& quote : lesson.quotes) {
      if (quote.step != position) continue;
      const auto mistake = desk.ask(step, [&](Tutor& tutor) {
        tutor.value(quote.formula);
        return tutor.error();
      });
      if (mistake) report(file, quote.field, *mistake);
    }
    if (!step.challenge || mistakes_ > before) return;
    try {
      say(file, field + ".challenge", "met by " + solve_challenge(desk, step));
    } catch (const Error& error) {
      const std::string& inside = error.detail().path;
      report(file, field + ".challenge" + (inside.empty() ? "" : "." + inside), error.detail());
    }
  }

  std::set<std::filesystem::path> checked_;
  Count mistakes_ = 0;
};

// `loopnest check`: the mistakes in lesson files, and a solution to each challenge.
// A path may be an index, which stands for its lessons. Throws Error at the end if any has a mistake.
void check_verb(const std::vector<std::string>& paths) {
  Checker checker;
  for (const std::string& path : paths) checker.check(path);
  if (checker.mistakes() > 0) fail("lessons_wrong", "Mistakes found: {count}", {{"count", checker.mistakes()}});
}

}  // namespace
}  // namespace loopnest::inline command

int main(int argc, char** argv) {
  return loopnest::command_main(argc, argv, loopnest::check_verb, loopnest::page_request);
}
