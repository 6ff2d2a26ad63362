#include <regex>
#include <set>

#include "ui/headless.hpp"

namespace loopnest {
namespace {

// Ids are unique, nothing sticks out sideways, and no text is a bare id or holds an unfilled {argument}.
void check_elements(const Page& page) {
  static const std::regex unfinished(R"(^[a-z_0-9]+(\.[a-z_]+)+$|\{[a-z]+\})");
  std::set<std::string> ids;
  for (const Element& element : page.explorer->elements()) {
    INFO(element.id, ": ", element.label, " / ", element.value, " / ", element.hint);
    CHECK(ids.insert(element.id).second);
    CHECK(element.box.x >= 0);
    CHECK(element.box.x + element.box.width <= ImGui::GetIO().DisplaySize.x);
    for (const std::string& text : {element.label, element.value, element.hint}) {
      CHECK_FALSE(std::regex_search(text, unfinished));
    }
  }
}

}  // namespace

TEST_CASE("the page opens on the lecture's answer, all of it in sight") {
  const Page page;
  CHECK(page["headline.energy"].value == "5.13 pJ/MAC");
  CHECK(page["headline.cycles"].value == "262,144 cycles");
  CHECK(page["mappings.title"].label == "All 113,796 mappings");
  for (const Element& element : page.explorer->elements()) CHECK_MESSAGE(element.visible, element.id);
}

TEST_CASE("the third demo shows replication filling the array") {
  Page page;
  page.click("demo.3");
  CHECK(page["compare.K|N"].value.find("19%") != std::string::npos);
  CHECK(page["compare.KM|N"].value.find("94%") != std::string::npos);
  page.click("compare.M|N");
  CHECK(page["headline.utilization"].value == "100% of PEs busy");
}

TEST_CASE("refused text stays in its field with the reason, and so does the result") {
  Page page;
  for (const auto& [id, text] : {std::pair{"size.M", "1.5"}, {"level.RF.bytes", "lots"}, {"dataflow.text", "Z|N"}}) {
    page.enter(id, text);
    CHECK(page[id].value == text);
    CHECK(page[id].invalid);
    CHECK(page[std::string(id) + ".error"].role == Role::alert);
    CHECK(page["headline.energy"].value == "5.13 pJ/MAC");
  }
  page.act("size.M.slider", Action::Kind::increase);
  CHECK(page["size.M"].value == "384");
  CHECK_FALSE(page.has("size.M.error"));
}

TEST_CASE("a damaged link shows a notice and leaves the state") {
  Page page;
  page.click("dataflow.M|N");
  const std::string before = page.explorer->state();
  page.explorer->open_link(page.host.link.substr(0, 40));
  page.settle();
  CHECK(page["notice"].role == Role::alert);
  CHECK(page.explorer->state() == before);
}

TEST_CASE("typed text is entered by Enter, by Tab and by a click elsewhere") {
  Page page;
  page.click("size.M");
  page.type("64");
  page.key(ImGuiKey_Enter);
  CHECK(page["size.M.slider"].value == "64");
  page.type("48");
  page.key(ImGuiKey_Tab);
  CHECK(page["size.M.slider"].value == "48");
  CHECK(page["size.N.slider"].focused);
  page.key(ImGuiKey_LeftArrow);
  page.key(ImGuiKey_Tab);
  page.key(ImGuiKey_DownArrow);
  CHECK(page["size.N"].value == "256");
  page.type("32");
  page.click("size.K");
  CHECK(page["size.N.slider"].value == "32");
  CHECK(page["size.K"].value == "512");
}

TEST_CASE("a list is operated by keyboard") {
  Page page;
  page.act("example", Action::Kind::focus);
  page.key(ImGuiKey_Enter);
  page.key(ImGuiKey_DownArrow);
  page.key(ImGuiKey_DownArrow);
  page.key(ImGuiKey_Enter);
  CHECK(page["size.M"].value == "16");
  CHECK(page["example"].focused);
  CHECK_FALSE(page.has("example.popup"));
}

TEST_CASE("a number explains itself") {
  Page page;
  page.point_at("energy.GB");
  CHECK(page["explanation"].value.find("× 13.5 pJ") != std::string::npos);
}

TEST_CASE("every kind of workload has sound elements in every tab, wide and narrow") {
  for (const float width : {1440.0F, 390.0F}) {
    Page page(width, 844);
    REQUIRE(page.explorer
                ->set_state(R"({"request": {"workload": {"kind": "conv", "dims": {"K": 4, "C": 2, "P": 4, "R": 3}},
                                            "dataflow": "C|K"}})")
                .empty());
    page.settle();
    for (const char* kind : {"kind.conv", "kind.einsum", "kind.gemm"}) {
      page.act(kind);
      const std::vector<Element> elements = page.explorer->elements();
      for (const Element& element : elements) {
        if (!element.id.starts_with("tab.")) continue;
        page.act(element.id);
        check_elements(page);
      }
    }
  }
}

}  // namespace loopnest
