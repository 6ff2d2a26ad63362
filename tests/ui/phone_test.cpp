#include <doctest/doctest.h>

#include "ui/headless.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest {
namespace {

struct PhonePage : Page {
  PhonePage() : Page(390, 844) {}

  void turn_to(const std::string& name) {
    act("pages");
    act("page." + name);
  }
};

TEST_CASE("on a phone, every control of every page is on screen with the headline and any figure") {
  for (const char* state : {"{}", R"({"page": "network", "request": {"task": "network", "network": "alexnet"}})",
                            R"({"page": "hardware"})", R"({"page": "fusion"})", R"({"page": "npu"})",
                            R"({"request": {"task": "axes"}})", R"({"page": "transform"})"}) {
    INFO(state);
    PhonePage page;
    REQUIRE(page.explorer->set_state(state).empty());
    page.settle();
    const std::vector<Element> shut = page.explorer->elements();
    const auto menu = std::ranges::find_if(shut.rbegin(), shut.rend(),
                                           [](const Element& element) { return element.id.starts_with("export."); });
    REQUIRE(menu != shut.rend());
    int opened = 0;
    for (const Element& panel : shut) {
      if (panel.parent != "sheet") continue;
      INFO(panel.id);
      CHECK_FALSE(panel.visible);
      page.click("sheet." + panel.id.substr(panel.id.find('.') + 1));
      page.act(menu->id, Action::Kind::focus);
      CHECK(page[panel.id].visible);
      CHECK(page[menu->id].visible);
      CHECK(page["headline.proof"].visible);
      CHECK(page["sheet"].box.y > bottom(page["headline"].box) + 240);
      ++opened;
    }
    CHECK(opened > 0);
  }
}

TEST_CASE("the sheet follows the focus, and is put away by its buttons and by Escape") {
  PhonePage page;
  page.act("padding", Action::Kind::focus);
  CHECK(page["sheet.search"].selected);
  CHECK(page["padding"].visible);
  page.key(ImGuiKey_Escape);
  CHECK_FALSE(page["padding"].visible);
  CHECK(page["sheet.search"].focused);
  for (const char* id : {"sheet.close", "sheet.machine"}) {
    page.click("sheet.machine");
    REQUIRE(page["level.RF.bytes"].visible);
    page.click(id);
    CHECK_FALSE(page["level.RF.bytes"].visible);
  }
}

TEST_CASE("on a phone, the source has its error above it and in sight") {
  PhonePage page;
  page.turn_to("transform");
  page.click("sheet.transform.source");
  page.enter("transform.source", "for (");
  CHECK(page["transform.source.error"].visible);
  CHECK(page["transform.source.error"].box.y < page["transform.source"].box.y);
}

TEST_CASE("at 360 pixels no count runs into its neighbour") {
  Page page(360, 740);
  std::vector<Shape> shapes;
  page.overlay = [&](Ui& ui, const Box& /*display*/) {
    shapes.assign(ui.draw.shapes().begin(), ui.draw.shapes().end());
  };
  page.act("tab.counts");
  int checked = 0;
  for (const Element& cell : page.explorer->elements()) {
    if (cell.parent != "panel.counts" || cell.role != Role::option) continue;
    for (const Shape& shape : shapes) {
      const auto* const label = std::get_if<Label>(&shape.form);
      if (label == nullptr || !covers(cell.box, label->at)) continue;
      CHECK_MESSAGE(label->at.x - text_width(label->text, label->font) >= cell.box.x, cell.id, " ", label->text);
      ++checked;
    }
  }
  CHECK(checked > 40);
}

TEST_CASE("on a phone, the layers are paged from below too, and open Explore at its top") {
  PhonePage page;
  page.act("export.percentiles", Action::Kind::focus);
  REQUIRE_FALSE(page["demos.title"].visible);
  page.turn_to("network");
  page.act("network.foot.next");
  CHECK(page["network.foot.range"].value == "13–24 of 54");
  page.act("network.layer.13");
  CHECK(page["demos.title"].visible);
}

}  // namespace
}  // namespace loopnest
