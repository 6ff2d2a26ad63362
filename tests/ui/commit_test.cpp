// What is typed, pressed or dropped acts once, whole, and on the values that are on show.
#include <doctest/doctest.h>

#include "app/saved/saved_state.hpp"
#include "app/state.hpp"
#include "ui/headless.hpp"

namespace loopnest {
namespace {

struct EditedPage : Page {
  explicit EditedPage(const char* state = "{}") {
    REQUIRE(explorer->set_state(state).empty());
    settle();
  }

  [[nodiscard]] State state() const { return parse_state(explorer->state()); }

  void double_click(const std::string& id) {
    click(id);
    ImGuiIO& io = ImGui::GetIO();
    io.MouseDoubleClickTime = 1000;
    for (const bool down : {true, false}) io.AddMouseButtonEvent(0, down);
    settle();
    io.MouseDoubleClickTime = 0;
  }

  void undo_key() {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, true);
    key(ImGuiKey_Z);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, false);
    settle();
  }

  void drop(const std::string& name, const std::string& text) {
    explorer->open_files({{name, text}});
    settle();
  }

  [[nodiscard]] std::size_t layers() const { return state().network.network.layers().size(); }
};

constexpr const char* including_layer = R"({{include_text('../problem_base.yaml')}}
problem:
  <<<: *problem_base
  instance: {C: 4, K: 8, P: 6, Q: 6}
)";
constexpr const char* included_base = R"(problem_base_ignore: &problem_base
  version: 0.4
  shape: cnn_layer
  instance: {N: 1, R: 3, S: 3}
)";
constexpr const char* two_layers = "Layer,M,N,K\nup,2,3,4\ndown,4,3,2\n";

TEST_CASE("Ctrl+Z in a field takes back refused text, and then the edit with its figures") {
  EditedPage page;
  page.click("size.K");
  for (const char* text : {"1009", "x"}) {
    page.type(text);
    page.key(ImGuiKey_Enter);
  }
  REQUIRE(page["size.K"].invalid);
  page.undo_key();
  CHECK(page["size.K"].value == "1009");
  page.undo_key();
  page.key(ImGuiKey_Tab);
  CHECK(page["size.K"].value == "512");
  CHECK(page["headline.energy"].value == "5.13 pJ/MAC");
}

TEST_CASE("a step starts from the text that was entered in the same frame") {
  EditedPage page;
  page.explorer->act({"size.M", Action::Kind::set_text, "16"});
  page.act("size.M", Action::Kind::increase);
  CHECK(page["size.M"].value == "24");
}

TEST_CASE("Apply waits while its size is refused, and a double click on it adds one step") {
  EditedPage page(R"({"page": "transform"})");
  page.act("transform.on.i");
  page.explorer->act({"transform.argument", Action::Kind::set_text, "lots"});
  page.act("transform.apply");
  CHECK(page["transform.apply"].disabled);
  CHECK(page.state().transform.steps.empty());
  page.enter("transform.argument", "8");
  page.double_click("transform.apply");
  CHECK(page.state().transform.steps.size() == 1);
}

TEST_CASE("a double click leaves a list open, and counts twice on a stepper, Undo and the replay's step") {
  EditedPage page(R"({"view": {"tab": "replay"}})");
  page.double_click("example");
  CHECK(page.has("example.popup"));
  page.key(ImGuiKey_Escape);
  page.double_click("replay.next");
  CHECK(page["replay.cycle"].value == "2");
  page.double_click("replay.speed.more");
  CHECK(page.state().view.playback.speed == 4 * Playback{}.speed);
  for (const char* size : {"64", "32"}) page.enter("size.M", size);
  page.double_click("undo");
  CHECK(page["size.M"].value == "256");
}

TEST_CASE("a network that comes in place of a Timeloop base opens by itself") {
  EditedPage page;
  page.drop("layer.yaml", including_layer);
  REQUIRE(page.has("network.base"));
  SUBCASE("a topology") {
    page.drop("", two_layers);
    CHECK(page.layers() == 2);
  }
  SUBCASE("another problem, whose base then comes") {
    page.drop("other.yaml", including_layer);
    page.drop("", included_base);
    CHECK(page.layers() == 1);
  }
  SUBCASE("a bad file, after which the base is still wanted") {
    page.drop("bad.yaml", "nothing: here\n");
    CHECK(page.has("notice"));
    page.drop("problem_base.yaml", included_base);
    CHECK(page.layers() == 1);
  }
  CHECK_FALSE(page.has("network.base"));
}

TEST_CASE("a network that is read on the NPU page shows there") {
  EditedPage page(R"({"page": "npu"})");
  page.drop("layer.yaml", including_layer);
  CHECK(page["network.base"].visible);
  page.drop("net.csv", two_layers);
  CHECK(page.state().page == "npu");
  CHECK(page.has("npu.network.layer.2"));
}

TEST_CASE("axes that index one tensor in turn are resized together") {
  EditedPage page(R"({"request": {"task": "axes", "statement": "transpose"}})");
  page.enter("vector.statement", "c[i,j] = a[i,j] + a[j,i]");
  CHECK(page["vector.size.j"].value == "512");
  page.enter("vector.statement", "c[p,q,r,s] = a[p,q,s] + a[q,p,s] + b[q] + b[r]");
  page.enter("vector.size.r", "100");
  CHECK_FALSE(page["vector.size.r"].invalid);
  CHECK(page["vector.size.p"].value == "100");
  CHECK(page["vector.size.s"].value == "64");
}

}  // namespace
}  // namespace loopnest
