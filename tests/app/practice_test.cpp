#include <doctest/doctest.h>

#include "app/app.hpp"
#include "app/explore/edits.hpp"
#include "app/fake_host.hpp"
#include "app/saved/saved_state.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

constexpr const char* optimum = "DRAM: M2 N4 K8; GB: N2 M64 rows K16 cols N16; RF: M2 N4 K4";

struct Student {
  FakeHost host;
  App app{host};

  Student() { app.begin_frame(0); }

  void edit(const App::Change& change, bool pointer_down = false) {
    app.edit(change);
    app.begin_frame(0, pointer_down);
  }
  void resize(Count m, bool pointer_down = false) {
    edit([=](State& state) { set_workload(state, gemm(m, 512, 512)); }, pointer_down);
  }
  void write(const char* text) {
    edit([=](State& state) {
      state.view.practice.mapping = parse_mapping(text, state.request.workload, state.request.arch);
    });
  }
  void undo() {
    app.undo();
    app.begin_frame(0);
  }
  [[nodiscard]] Count size() const { return app.next_state().request.workload.dims[0].size; }
  std::string line() {
    return mapping_text(app.own()->mapping, app.state().request.workload, app.state().request.arch);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Student, "undo and redo go through the steps, and a new edit ends the redo") {
  CHECK_FALSE(app.can_undo());
  resize(64);
  resize(32);
  undo();
  CHECK(size() == 64);
  CHECK(parse_link(host.link) == app.state());
  app.redo();
  CHECK(size() == 32);
  undo();
  resize(16);
  CHECK_FALSE(app.can_redo());
  undo();
  undo();
  CHECK(app.state() == opening_state());
  CHECK_FALSE(app.can_undo());
}

TEST_CASE_FIXTURE(Student, "a drag is one step") {
  for (const Count m : {128, 64, 32}) resize(m, true);
  app.begin_frame(0);
  undo();
  CHECK(size() == 256);
  CHECK_FALSE(app.can_undo());
}

TEST_CASE_FIXTURE(Student, "undo covers how the page is looked at too") {
  resize(64);
  const State before = app.state();
  edit([](State& state) {
    state.view.theme = ThemeChoice::dark;
    state.view.tab = "time";
    state.view.playback.cycle = 9;
  });
  undo();
  CHECK(app.state() == before);
  undo();
  CHECK(size() == 256);
}

TEST_CASE_FIXTURE(Student, "undo leads neither out of an embed nor out of the link that the page opened on") {
  resize(64);
  edit([](State& state) { state.view.embed.panels = {"nest"}; });
  CHECK_FALSE(app.can_undo());

  App opened(host);
  opened.edit([](State& state) { set_workload(state, gemm(8, 8, 8)); });
  opened.begin_frame(0);
  CHECK_FALSE(opened.can_undo());
}

TEST_CASE_FIXTURE(Student, "the mapping follows the problem, and comes back with it or by undo") {
  CHECK(app.own() == nullptr);
  write(optimum);
  resize(1);
  CHECK(line() == "DRAM: N4 K8; GB: N2 rows K16 cols N16; RF: N4 K4");
  CHECK(app.refitted());
  resize(256);
  CHECK(line() == optimum);
  CHECK_FALSE(app.refitted());
  edit([](State& state) { set_kind(state, WorkloadKind::conv); });
  CHECK(app.own()->padded_macs == app.own()->macs);
  undo();
  CHECK(line() == optimum);
}

std::string homework_link(Count m, const char* answer = nullptr, bool embedded = false) {
  State state = opening_state();
  set_workload(state, gemm(m, 512, 512));
  state.view.practice.homework = true;
  state.view.embed.frame = embedded;
  if (answer != nullptr)
    state.view.practice.mapping = parse_mapping(answer, state.request.workload, state.request.arch);
  return link_fragment(state);
}

TEST_CASE_FIXTURE(Student, "an answer comes back with its homework, unless the link has one or is embedded") {
  const char* const other = "DRAM: M256 N32 K32; GB: rows K16 cols N16; RF:";
  const auto open = [&](const std::string& link) {
    app.open_address(link);
    app.begin_frame(0);
    return app.own() == nullptr ? "" : line();
  };
  host.answers = "[damaged";
  CHECK(open(homework_link(256)) == "");
  write(optimum);
  CHECK(open(homework_link(128)) == "");
  CHECK(open(homework_link(256, other)) == other);
  CHECK(open(homework_link(256, nullptr, true)) == "");
  write(other);
  CHECK(open(homework_link(256)) == optimum);
  edit([](State& state) { state.view.practice.mapping.reset(); });
  CHECK(open(homework_link(256)) == "");

  for (Count m = 1; m <= 40; ++m) {
    open(homework_link(m));
    write(other);
  }
  CHECK(open(homework_link(8)) == "");
  CHECK(open(homework_link(9)) == other);
}

TEST_CASE_FIXTURE(Student, "a mapping that does not cover the problem is refused, and one that overflows is kept") {
  write(optimum);
  write("DRAM: M2");
  CHECK(app.notice()->code == "dimension_not_covered");
  CHECK(line() == optimum);
  write("DRAM: N32 K32; GB: rows K16 cols N16; RF: M256");
  REQUIRE(app.draft().faults.size() == 1);
  CHECK(app.draft().faults[0].text.find("962 B") != std::string::npos);
}

TEST_CASE_FIXTURE(Student, "showing the student's mapping asks for no search") {
  write(optimum);
  edit([](State& state) { state.view.practice.homework = true; });
  CHECK(app.shown().last->result.best == *app.own());
  CHECK(host.submitted == 0);
}

TEST_CASE_FIXTURE(Student, "a link holds the mapping and the pin, which keeps its own problem") {
  write(optimum);
  edit([](State& state) {
    state.view.practice.show_own = true;
    state.view.practice.pin = {state.request, *state.view.practice.mapping};
  });
  edit([](State& state) { set_kind(state, WorkloadKind::conv); });
  const State opened = parse_link(host.link);
  CHECK(opened == app.state());
  CHECK(opened.view.practice.pin->request == opening_state().request);
  CHECK(error_of([] { parse_state(R"({"view": {"practice": {"mapping": "DRAM: M2"}}})"); }).code ==
        "dimension_not_covered");
}

}  // namespace loopnest
