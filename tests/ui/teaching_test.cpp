// Homework as a teacher sets it, and a student's progress through the lessons.
#include <set>

#include "app/classroom.hpp"
#include "app/pages.hpp"
#include "app/saved/saved_state.hpp"
#include "ui/headless.hpp"
#include "ui/panel.hpp"

namespace loopnest {
namespace {

constexpr const char* middle_challenge =
    R"({"title": "Two", "cases": {"a": {"workload": "lecture-thin", "dataflow": "K|N"}},
  "steps": [
    {"id": "guess", "title": "Guess", "case": "a", "predict": {"question": "Q", "answer": "most",
      "choices": [{"id": "x", "label": "X", "value": 1}, {"id": "y", "label": "Y", "value": 2}]}},
    {"id": "fill", "title": "Fill", "case": "a", "panels": ["dataflow"], "challenge": {"change": ["dataflow"],
      "goals": [{"label": "Busy", "value": "now.utilization", "at_least": 0.9}], "hints": ["One", "Two"]}},
    {"id": "end", "title": "End", "case": "a"}]})";

class LessonsPage : public Page {
 public:
  explicit LessonsPage(const std::string& storage = {}, const std::string& view = "{}") {
    host.files = Classroom().host.files;
    host.files["lessons/two.json"] = middle_challenge;
    host.files[lesson_index_path] =
        R"({"lessons": ["two", "loop-nest", "npu-matmul", "networks", "transform", "absent"]})";
    host.storage = storage;
    open(view);
  }

  void open(const std::string& view) {
    REQUIRE(explorer->open_link(link_fragment(parse_state(R"({"page": "lessons", "view": )" + view + "}"))) == "");
    settle();
  }

  void reach_challenge() {
    for (const char* id : {"lesson.open.two", "lesson.choice.x", "lesson.next"}) act(id);
  }
};

TEST_CASE("the panels that a lesson may name are those of the pages") {
  std::set<std::string> drawn;
  for (const std::string_view page : page_names()) {
    for (const Panel& panel : panels(page)) {
      if (panel.place != Place::notice) drawn.insert(panel.id);
    }
  }
  const std::vector<std::string_view> listed = panel_ids();
  CHECK(joined({drawn.begin(), drawn.end()}) == [&] {
    const std::set<std::string> sorted(listed.begin(), listed.end());
    return joined({sorted.begin(), sorted.end()});
  }());
}

TEST_CASE("work on a challenge outlasts Back and Next, until Reset") {
  for (const auto& [lesson, field, text] :
       std::vector<std::array<std::string, 3>>{{"loop-nest", "builder.text", "DRAM: M4 N8 K8; RF: M2"},
                                               {"npu-matmul", "npu.tm", "128"},
                                               {"networks", "network.dataflow.text", "GC|K"}}) {
    LessonsPage page;
    page.act("lesson.open." + lesson);
    page.act("lesson.step.challenge");
    const std::string start = page[field].value;
    page.enter(field, text);
    const auto after_a_look_back = [&, id = field] {
      page.act("lesson.back");
      page.act("lesson.step.challenge");
      CHECK_FALSE(page.has("lesson.foul"));
      return page[id].value;
    };
    CHECK(after_a_look_back() == text);
    page.act("lesson.reset");
    CHECK(after_a_look_back() == start);
  }
}

TEST_CASE("the step, predictions, hints and work come back from the list, from the link and from the storage") {
  std::string storage;
  std::string link;
  const auto check_kept = [](Page& page) {
    CHECK(page["dataflow.text"].value == "N|K");
    CHECK(page.has("lesson.hint.1.1"));
    CHECK_FALSE(page.has("lesson.hint.2.1"));
    page.act("lesson.back");
    CHECK(page["lesson.choice.x"].selected);
  };
  {
    LessonsPage page;
    page.reach_challenge();
    page.act("lesson.hint");
    page.enter("dataflow.text", "N|K");
    storage = page.host.storage;
    link = page.host.link;
    page.act("lesson.all");
    CHECK(page["lesson.open.two"].value == "Step 2 of 3");
    page.act("lesson.open.two");
    check_kept(page);
  }
  {
    LessonsPage page;
    page.explorer->open_link(link);
    page.settle();
    check_kept(page);
  }
  LessonsPage page(storage, R"({"lesson": {"id": "two"}})");
  check_kept(page);
}

TEST_CASE("stored progress merges with a link's, can be forgotten, and is no business of an embed") {
  const std::string stored = R"({"completed":["two"]})";
  LessonsPage page(stored, R"({"lesson": {"completed": ["networks"]}})");
  CHECK(page["lesson.open.two"].value == "Completed");
  CHECK(page.host.storage == R"({"completed":["two","networks"]})");
  CHECK(App(page.host).state().view.lesson.completed.size() == 2);
  page.act("lessons.forget");
  CHECK(page["lesson.open.two"].value == "3 steps");
  CHECK(page.host.storage == "");

  page.host.storage = stored;
  page.open(R"({"embed": {"frame": true}})");
  CHECK(page["lesson.open.two"].value == "3 steps");
  page.reach_challenge();
  CHECK(page.host.storage == stored);

  page.host.storage = "{damaged";
  page.open("{}");
  page.reach_challenge();
  CHECK(page.host.storage.find("guess") != std::string::npos);
}

TEST_CASE("neither the step bar nor a link gets past an unmet challenge") {
  LessonsPage page;
  CHECK(page["lesson.error.absent"].box.y < page["lesson.open.two"].box.y);
  page.act("lesson.open.two");
  CHECK(page["lesson.step.end"].disabled);
  page.open(R"({"lesson": {"id": "two", "step": "end"}})");
  CHECK_FALSE(page.has("lesson.reset"));
  page.act("lesson.next");
  CHECK(page["lesson.step"].value == "Fill");
  CHECK(page.host.storage.find("completed") == std::string::npos);
  page.enter("dataflow.text", "M|N");
  page.act("lesson.step.end");
  page.act("lesson.next");
  CHECK(page["lesson.open.two"].value == "Completed");
}

TEST_CASE("homework that cannot be marked gets the reason, and no link") {
  for (const auto& [request, reason] : std::vector<std::pair<std::string, std::string>>{
           {R"({"dataflow": "K|N", "search": {"objective": "cycles"}})", "untouched answer"},
           {R"({"arch": {"levels": [{"name": "DRAM", "kind": "dram"}, {"name": "RF", "kind": "rf", "bytes": 4}]}})",
            "Nothing fits"}}) {
    Page page;
    page.explorer->set_state(R"({"request": )" + request + "}");
    page.settle();
    page.act("share");
    page.act("share.subject.homework");
    CHECK((page["share.flaw"].label + page["share.flaw"].value).find(reason) != std::string::npos);
    CHECK_FALSE(page.has("share.link"));
  }
}

TEST_CASE("saved homework has no solution, and shows its objective and all its rules") {
  Page page;
  page.explorer->set_state(R"({"request": {"dataflow": "K|N", "search": {"objective": "edp", "one_side": true}},
    "view": {"practice": {"mapping": "DRAM: M2 N32 K32; GB: M128 rows K16 cols N16"}}})");
  page.settle();
  for (const char* id : {"share", "share.subject.homework", "share.save", "share.close"}) page.act(id);
  const std::string saved = page.host.saved.at("loopnest-scenario.json");
  CHECK(parse_state(saved).view.practice == Practice{.homework = true});
  page.explorer->set_state(saved);
  page.settle();
  CHECK(page["homework.rules.2"].value.find("both the rows and the columns") != std::string::npos);
  const std::string before = page["builder.edp"].value;
  page.enter("builder.text", "DRAM: M2 N32 K32; GB: M128 rows K16 cols N16");
  CHECK(page["builder.edp"].value != before);
}

}  // namespace
}  // namespace loopnest
