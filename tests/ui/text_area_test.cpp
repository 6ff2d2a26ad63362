#include <doctest/doctest.h>

#include "ui/headless.hpp"
#include "ui/kit/fields.hpp"

namespace loopnest {
namespace {

TEST_CASE("a text area gives every edit, keeps Enter and the arrows, and loses nothing on Escape") {
  Page page;
  std::string text;
  page.overlay = [&](Ui& ui, const Box& display) {
    if (!ui.popup_open("sheet") && text.empty()) ui.toggle_popup("sheet");
    ui.popup("sheet", "", {0, 0, 0, 0}, display.width / 2, [&](Column& column) {
      text = text_area(ui, column.take(120), {"source", "Source", text}).value_or(text);
    });
  };
  page.settle();
  page.click("source");
  page.type("first");
  page.key(ImGuiKey_Enter);
  page.type("second");
  page.key(ImGuiKey_UpArrow);
  page.type("!");
  CHECK(text == "first!\nsecond");
  page.enter("source", "from\nthe mirror");
  CHECK(page["source"].value == "from\nthe mirror");
  page.key(ImGuiKey_Escape);
  CHECK(text == "from\nthe mirror");
}

}  // namespace
}  // namespace loopnest
