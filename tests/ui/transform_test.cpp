#include <initializer_list>
#include <string>

#include "app/saved/saved_state.hpp"
#include "app/transform/steps.hpp"
#include "ui/headless.hpp"

namespace loopnest {
namespace {

struct TransformPage : Page {
  explicit TransformPage(const std::string& example) {
    act("page.transform");
    press({"example", "example." + example});
  }

  void press(std::initializer_list<std::string> ids) {
    for (const std::string& id : ids) act("transform." + id);
  }

  [[nodiscard]] State state() const { return parse_state(explorer->state()); }
};

TEST_CASE("the tree says which loops are parallel, and can be read as isl writes it") {
  TransformPage page("gemm");
  CHECK(page["transform.loop.i"].value == "parallel");
  CHECK(page["transform.loop.k"].value == "reduction");
  CHECK(page["headline.parallel"].value == "2 parallel loops");
  page.press({"isl", "copy"});
  CHECK(page["transform.tree"].value.starts_with("domain:"));
  CHECK(page.host.clipboard == page["transform.code"].value);
}

TEST_CASE("Copy gives the whole source, with the code in place of its loops") {
  TransformPage page("notebook");
  page.press({"copy"});
  CHECK(page.host.clipboard.starts_with("const int M = 1024;"));
  CHECK(page.host.clipboard.ends_with(page["transform.code"].value));
}

TEST_CASE("a step waits for the loops that it needs, and a link holds it") {
  TransformPage page("gemm");
  page.press({"op.interchange", "loop.k"});
  CHECK(page["transform.apply"].disabled);
  page.press({"on.i", "on.j", "apply"});
  CHECK(page["transform.step.1"].label == "interchange k i j");
  page.press({"op.reverse", "loop.i", "loop.j", "apply"});
  CHECK(page["headline.proof"].value == "Legal as a reduction");
  CHECK(parse_link(page.host.link) == page.state());
  page.press({"remove.1"});
  CHECK(page["transform.step.1"].label == "reverse k");
  page.act("undo");
  CHECK(page.state().transform.steps.size() == 2);
}

TEST_CASE("a step that cannot be applied leaves those before it on show, and the next takes its place") {
  TransformPage page("fuse");
  page.press({"op.shift", "loop.j", "apply", "op.fuse", "apply"});
  CHECK(page["transform.refused"].value.find("No loop follows j") != std::string::npos);
  CHECK(page["transform.step.1"].value == "✓ legal");
  page.press({"loop.i", "apply"});
  CHECK(page["transform.step.2"].label == "fuse j i");
  CHECK(page["headline.proof"].value == "✓ Legal");
  page.press({"remove.1"});
  CHECK(page["headline.proof"].value == "Illegal");
}

TEST_CASE("an argument is read as people type it") {
  const auto sizes = [](const char* text) { return planned_step({.argument = text}, {"i", "j"}).sizes; };
  CHECK(sizes("8") == std::vector<Count>{8, 8});
  for (const char* text : {"32 8", " 32, 8", "32x8", "32 × 8", "32，8"})
    CHECK(sizes(text) == std::vector<Count>{32, 8});
  for (const char* text : {"0", "-4", "big", "1.5", "99999999999"}) CHECK_THROWS_AS(sizes(text), Error);
  CHECK(planned_step({.op = StepOp::shift, .argument = " -3"}, {"i"}).by == -3);
}

TEST_CASE("a wrong source names its line and keeps the last result, and typing is undone at once") {
  TransformPage page("gemm");
  const std::string source = page["transform.source"].value;
  const std::string code = page["transform.code"].value;
  for (const char* typed : {"f", "fo", "for"}) page.enter("transform.source", source + typed);
  CHECK(page["transform.source.error"].value.find('5') != std::string::npos);
  CHECK(page["transform.code"].value == code);
  page.act("undo");
  CHECK(page["transform.source"].value == source);
}

}  // namespace
}  // namespace loopnest
