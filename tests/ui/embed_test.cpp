#include <doctest/doctest.h>

#include "ui/headless.hpp"

namespace loopnest {
namespace {

void open_shared_panels(Page& page) {
  page.act("share");
  page.act("share.subject.panels");
  page.explorer->open_link(page["share.link"].value.substr(page["share.link"].value.find('#') + 1));
  page.settle();
}

TEST_CASE("the panels to share are those of the NPU's half that is on show") {
  Page page;
  page.act("page.npu");
  page.act("share");
  page.act("share.close");
  page.act("npu.half.vector");
  open_shared_panels(page);
  CHECK(page.has("panel.vector.picture"));
}

TEST_CASE("an embed says so if none of its panels applies") {
  Page page;
  page.explorer->set_state(R"({"page": "npu", "view": {"embed": {"panels": ["vector.picture"]}}})");
  page.settle();
  CHECK(page.has("embed.absent"));
}

TEST_CASE("a frame that is too short says that there is more, and goes there") {
  Page page(390, 640);
  page.explorer->set_state(R"({"view": {"embed": {"panels": ["headline", "nest", "array", "energy"]}}})");
  page.settle();
  REQUIRE_FALSE(page["energy.RF"].visible);
  for (int presses = 0; page.has("embed.more"); ++presses) {
    REQUIRE(presses < 3);
    page.click("embed.more");
  }
  CHECK(page["energy.RF"].visible);
}

}  // namespace
}  // namespace loopnest
