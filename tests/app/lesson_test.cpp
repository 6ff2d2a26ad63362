#include <doctest/doctest.h>

#include <algorithm>

#include "app/classroom.hpp"
#include "app/saved/saved_state.hpp"
#include "base/names.hpp"

namespace loopnest {
namespace {

App::Change mapped(const std::string& text) {
  return [=](State& state) {
    state.view.practice.mapping = parse_mapping(text, state.request.workload, state.request.arch);
  };
}

App::Change unrolled(const std::string& text) {
  return [=](State& state) { state.request.dataflow = parse_dataflow(text, state.request.workload); };
}

App::Change resized(LevelId level, Count bytes) {
  return [=](State& state) { state.request.arch.levels[level].bytes = bytes; };
}

std::vector<Prose> prose_of(const Lesson& lesson, const LessonStep& step) {
  std::vector<Prose> all{lesson.title, lesson.summary, step.title, step.text};
  if (step.prediction) {
    all.insert(all.end(), {step.prediction->question, step.prediction->text});
    for (const Prediction::Option& option : step.prediction->options) all.push_back(option.label);
  }
  if (step.challenge) {
    all.insert(all.end(), step.challenge->hints.begin(), step.challenge->hints.end());
    all.push_back(step.challenge->success);
  }
  return all;
}

// What the formulas in a text are made of, in no particular order.
std::vector<std::string> terms_in(std::string_view text) {
  std::vector<std::string> terms;
  fill_formulas(text, [&](const Formula& formula) {
    for (const Formula::Term& term : formula.terms)
      terms.push_back(term.case_name + term.figure + std::to_string(term.number));
    return std::string();
  });
  std::ranges::sort(terms);
  return terms;
}

// A digit outside a formula, or a formula that asks nothing of the core and is not one of its thresholds.
bool has_literal(std::string_view text) {
  const std::string rest = fill_formulas(text, [](const Formula& formula) {
    const bool asks =
        std::ranges::any_of(formula.terms, [](const Formula::Term& term) { return !term.case_name.empty(); });
    return asks || formula.terms[0].number == within_ratios[0] ? "" : "0";
  });
  return std::ranges::any_of(rest, is_digit);
}

constexpr const char* small_lesson =
    R"({"title": "Mine", "cases": {"a": {"workload": "lecture-thin", "dataflow": "K|N"}},
  "steps": [{"id": "one", "title": "One", "case": "a", "text": {"zh": ["{a.utilization:percent}", "{now.cycles}"]}}]})";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.find(from) != std::string::npos);
  return text.replace(text.find(from), from.size(), to);
}

TEST_CASE("every lesson is in both languages, and takes its numbers from the core") {
  CHECK(has_literal("costs 5.13 pJ"));
  CHECK(has_literal("costs {5.13} pJ"));
  Classroom room;
  REQUIRE(room.shelf.size() >= 6);
  for (const ShelvedLesson& entry : room.shelf) {
    REQUIRE_MESSAGE(entry.lesson != nullptr, entry.id, " ", entry.error->path, " ", entry.error->text);
    CHECK(std::ranges::any_of(entry.lesson->steps, [](const LessonStep& step) { return step.prediction.has_value(); }));
    CHECK(entry.lesson->steps.back().challenge);
    for (const LessonStep& step : entry.lesson->steps) {
      room.open(entry, step);
      CHECK(parse_link(room.host.link) == room.app.state());
      for (const Prose& prose : prose_of(*entry.lesson, step)) {
        INFO(entry.id, " ", step.id, ": ", std::string(prose.in("en")));
        CHECK(prose.by_language.size() == 2);
        CHECK(terms_in(prose.in("en")) == terms_in(prose.in("zh")));
        CHECK_FALSE(has_literal(prose.in("en")));
        CHECK_FALSE(has_literal(prose.in("zh")));
        CHECK(room.ask([&](Tutor& tutor) { return tutor.fill(prose.in("en")); }).find("…") == std::string::npos);
      }
    }
  }
}

TEST_CASE("the core picks the answers that the lessons go on to explain") {
  Classroom room;
  std::vector<std::string> picked{"loop-nest", "stationarity", "dataflow", "blocking", "utilization", "register-file"};
  for (std::string& lesson : picked) lesson = room.right_choices(lesson);
  CHECK(joined(picked) == "thousands, b, k, little, several, dram, fifth, same, rf32");
}

TEST_CASE("a challenge starts unmet, and a near miss does not meet it") {
  struct Trial {
    std::string lesson;
    App::Change miss;
    App::Change solution;
  };
  const std::vector<Trial> trials{
      {"loop-nest", mapped("DRAM: M2 N4 K8; RF: M4 N2"), mapped("DRAM: M2 N2 K8; RF: M4 N4")},
      {"stationarity", mapped("DRAM: N2 M13 K2; RF: N2 K2"), mapped("DRAM: N2 K2 M13; RF: N2 K2")},
      {"dataflow", unrolled("M|N"), unrolled("M|K")},
      {"blocking", mapped("DRAM: M2 N2 K16; GB: N4 M128 rows K16 cols N16; RF: N2"),
       mapped("DRAM: M2 N2 K8; GB: N4 M128 rows K16 cols N16; RF: N2 K2")},
      {"utilization", unrolled("CR|K"), unrolled("CP|K")},
      {"register-file", resized(2, 64), resized(2, 128)},
  };
  Classroom room;
  for (const auto& trial : trials) {
    INFO(trial.lesson);
    room.open_challenge(trial.lesson);
    const Attempt start = room.attempt([](State&) {});
    CHECK_FALSE(start.passed);
    CHECK_FALSE(start.foul);
    CHECK_FALSE(room.attempt(trial.miss).passed);
    CHECK(room.attempt(trial.solution).passed);
  }
}

TEST_CASE("a challenge cannot be met by changing the problem or breaking its rules") {
  Classroom room;
  const auto foul = [&](const std::string& lesson, const App::Change& change) {
    room.open_challenge(lesson);
    const Attempt attempt = room.attempt(change);
    CHECK_FALSE(attempt.passed);
    return attempt.foul.value_or(Message{}).code;
  };
  CHECK(foul("register-file", resized(1, 512 << 10)) == "challenge_changed");
  CHECK(foul("register-file", unrolled("M|N")) == "challenge_changed");
  CHECK(foul("utilization", [](State& state) { state.request.arch.levels[1].rows = 3; }) == "challenge_changed");
  CHECK(foul("dataflow", [](State& state) { state.request.workload.dims[0].size = 16; }) == "challenge_changed");
  CHECK(foul("dataflow", unrolled("any")) == "challenge_any");
  CHECK(foul("loop-nest", [](State& state) { state.view.practice.mapping.reset(); }) == "challenge_changed");
  CHECK_FALSE(foul("loop-nest", mapped("DRAM:; RF: M8 N8 K8")).empty());
  CHECK(foul("blocking", mapped("DRAM: M2 N2 K4; GB: N2 M8 K16 rows M16 cols N16; RF: N4 K4")) == "array_not_followed");
}

TEST_CASE("a teacher's lesson may have one language, and a wrong file spoils no other") {
  Classroom room({{lesson_index_path, R"({"lessons": ["broken", "mine", "absent", "../up"]})"},
                  {"lessons/broken.json", ""},
                  {"lessons/mine.json", "\xEF\xBB\xBF" + replaced(small_lesson, "\n", "\r\n\r\n")}});
  REQUIRE(room.shelf.size() == 4);
  CHECK(room.shelf[0].error);
  CHECK(room.shelf[2].error->code == "file_unavailable");
  CHECK(room.shelf[3].error->code == "lesson_file_name");
  const LessonStep& step = room.shelf[1].lesson->steps[0];
  room.open(room.shelf[1], step);
  CHECK(room.ask([&](Tutor& tutor) { return tutor.fill(step.text.in("en")); }) == "19%\n3,840");

  room.host.files["lessons/absent.json"] = small_lesson;
  room.app.answers().retry_files();
  room.load();
  CHECK(room.shelf[2].lesson != nullptr);
}

TEST_CASE("a wrong lesson names the field and the cure") {
  const auto error_after = [](std::string_view from, std::string_view to) {
    try {
      parse_lesson(replaced(small_lesson, from, to));
    } catch (const Error& error) {
      return error.detail().path + " " + error.detail().code;
    }
    return std::string();
  };
  CHECK(error_after("a.utilization", "a.utilisation") == "steps[0].text.zh lesson_figure_unknown");
  CHECK(error_after("a.utilization", "b.utilization") == "steps[0].text.zh lesson_case_unknown");
  CHECK(error_after(":percent", ":per cent") == "steps[0].text.zh formula_malformed");
  CHECK(error_after("cycles}", "cycles") == "steps[0].text.zh formula_malformed");
  CHECK(error_after("cycles}", "cycles /}") == "steps[0].text.zh formula_malformed");
  CHECK(error_after("Mine", "{now.cycles}") == "title lesson_case_unknown");
  CHECK(error_after(R"("case")", R"("cases")") == "steps[0].cases unknown_field");
  CHECK(error_after(R"("case")", R"("page": "atlas", "case")") == "steps[0].page expected_choice");
  CHECK(error_after(R"("case")", R"("view": {"theme": 1}, "case")") == "steps[0].view.theme expected_choice");
  CHECK(error_after(R"("dataflow")", R"("like": "a", "dataflow")") == "cases.a.like lesson_case_circular");
  CHECK(error_after(R"("a": {)", R"("c": {"best_of": ["b"]}, "b": {"like": "a"}, "a": {)").empty());
  CHECK(error_after("K|N", "K|Z").starts_with("cases.a.dataflow "));
  CHECK(error_after(R"("title")", R"("version": 2, "title")").starts_with("version "));
}

TEST_CASE("a case may be any request, whose figures are the paths in its result") {
  Classroom room({{lesson_index_path, R"({"lessons": ["mine"]})"}, {"lessons/mine.json", R"({"title": "Mine", "cases": {
    "a": {"request": {"task": "search", "workload": "lecture-thin", "dataflow": "K|N"}},
    "b": {"like": "a", "request": {"task": "compare", "dataflow": "any", "dataflows": ["K|N", "N|K"]}}},
    "steps": [{"id": "one", "title": "One", "case": "a", "challenge": {"change": ["dataflow"],
      "goals": [{"label": "Faster", "value": "now.best.cycles", "at_most": "a.best.cycles - 1"}]}}]})"}});
  REQUIRE(room.shelf[0].lesson != nullptr);
  room.open_challenge("mine");
  CHECK(room.ask([](Tutor& tutor) { return tutor.fill("{b.rows.length} {b.rows.0.best.cycles} {a.optimal}"); }) ==
        "2 3,840 1");
  CHECK(room.ask([](Tutor& tutor) { return tutor.fill("{a.best.cycle}") + tutor.error().value_or(Message{}).code; }) ==
        "…lesson_figure_unknown");
  CHECK_FALSE(room.attempt([](State&) {}).passed);
  CHECK(room.attempt(unrolled("M|N")).passed);
  CHECK(room.attempt(resized(2, 128)).foul);
}

TEST_CASE("a challenge on a request may free a part of a preset machine, by its name or by its path") {
  for (const std::string change : {"bytes.RF", "arch.levels.2.bytes"}) {
    Classroom room({{lesson_index_path, R"({"lessons": ["mine"]})"},
                    {"lessons/mine.json", R"({"title": "Mine",
      "cases": {"a": {"request": {"task": "search", "workload": "lecture-thin", "dataflow": "K|N"}}},
      "steps": [{"id": "one", "title": "One", "case": "a", "challenge": {"change": [")" +
                                              change + R"("],
        "goals": [{"label": "Any", "value": 1, "at_most": 1}]}}]})"}});
    room.open_challenge("mine");
    CHECK(room.attempt(resized(2, 128)).passed);
    CHECK(room.attempt(resized(1, 4096)).foul);
  }
}

TEST_CASE("a formula is worked from left to right") {
  const auto written = [](std::string_view text) {
    const Formula formula = parse_formula(text);
    return styled(*work_out(formula, [](const Formula::Term&) { return 6; }), formula.style);
  };
  CHECK(written("a.b - 2 / 8 : percent") == "50%");
  CHECK(written(" a.b  * 1024:bytes") == "6\u00A0KB");
  CHECK(written("1 + a.b / 2:Times") == "3.50×");
  CHECK(written("1 - a.b") == "−5");
  CHECK(written("a.b / 0:bytes") == "∞");
}

TEST_CASE("the lesson in the manual is a lesson") {
  const std::string manual = file_text("docs/teaching.md");
  const std::size_t start = manual.find("```json") + 7;
  Classroom room({{lesson_index_path, R"({"lessons": ["decode"]})"},
                  {"lessons/decode.json", manual.substr(start, manual.find("```", start) - start)}});
  REQUIRE(room.shelf[0].lesson != nullptr);
  room.open_challenge("decode");
  CHECK_FALSE(room.attempt([](State&) {}).passed);
  CHECK(room.attempt(unrolled("K|N")).passed);
}

}  // namespace
}  // namespace loopnest
