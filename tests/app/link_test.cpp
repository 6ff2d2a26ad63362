#include <doctest/doctest.h>

#include "app/explore/edits.hpp"
#include "app/saved/saved_state.hpp"

namespace loopnest {

TEST_CASE("a link opens as the state that made it") {
  for (const Example& one : examples()) {
    for (const ArchPreset& preset : arch_presets()) {
      State state = opening_state();
      open_example(state, one);
      set_arch(state, preset.arch);
      state.request.options = {.objective = Objective::edp, .padding = Padding::any};
      state.view = {
          .theme = ThemeChoice::dark, .tab = "model", .blockings = true, .lanes = {state.request.dataflow, {}}};
      CHECK(parse_link(link_fragment(state)) == state);
    }
  }
}

TEST_CASE("a link of the first release keeps opening") {
  const State state = parse_link(
      "#v1.eyJ2ZXJzaW9uIjoxLCJwYWdlIjoiZXhwbG9yZSIsInJlcXVlc3QiOnsidmVyc2lvbiI6MSwidGFzayI6InNlYXJjaCIsIndvcmtsb"
      "2FkIjp7ImtpbmQiOiJnZW1tIiwiZGltcyI6eyJNIjo5NjAsIk4iOjY0LCJLIjozfX0sImFyY2giOiJsZWN0dXJlIiwiZGF0YWZsb3ciOi"
      "JLfE4ifSwidmlldyI6eyJ0YWIiOiJkYXRhZmxvd3MiLCJsYW5lcyI6WyJLfE4iLCJLTXxOIiwiTXxOIl19fQ.ptZV");
  State demo = opening_state();
  open_demo(demo, demos().back());
  demo.request.options = {.padding = Padding::none, .slack = 0};
  CHECK(state == demo);
}

TEST_CASE("the opening link is short, and no link at all means the same") {
  CHECK(link_fragment(opening_state()).size() < 300);
  CHECK(parse_link("") == opening_state());
}

TEST_CASE("a link that is cut short or altered anywhere is refused") {
  const std::string link = link_fragment(opening_state());
  for (std::size_t i = 1; i < link.size(); ++i) {
    std::string altered = link;
    altered[i] = altered[i] == 'x' ? 'y' : 'x';
    CHECK_THROWS_AS(parse_link(altered), Error);
    CHECK_THROWS_WITH_AS(parse_link(link.substr(0, i)), doctest::Contains("damaged"), Error);
  }
  CHECK_THROWS_WITH_AS(parse_link("v2" + link.substr(2)), doctest::Contains("newer"), Error);
}

TEST_CASE("a missing field of a state takes its default") {
  CHECK(parse_state("{}") == opening_state());
  for (const char* json :
       {R"({"request": {"dataflow": "M|N"}})", R"({"request": {"workload": null, "dataflow": "M|N"}})"}) {
    const State state = parse_state(json);
    CHECK(state.request.workload == opening_state().request.workload);
    CHECK(dataflow_text(state.request.dataflow, state.request.workload) == "M|N");
  }
}

TEST_CASE("a state that cannot be read names its fault") {
  CHECK_THROWS_WITH_AS(parse_state(R"({"view": {"them": "dark"}})"), doctest::Contains("theme"), Error);
  CHECK_THROWS_WITH_AS(parse_state(R"({"request": {"dataflow": "Z|N"}})"), doctest::Contains("Z"), Error);
  CHECK_THROWS_AS(parse_state(R"({"version": 3})"), Error);
  CHECK_THROWS_AS(parse_state("{"), Error);
}

}  // namespace loopnest
