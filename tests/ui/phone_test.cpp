#include <doctest/doctest.h>

#include "ui/headless.hpp"

namespace loopnest {
namespace {

struct PhonePage : Page {
  PhonePage() : Page(390, 844) {}

  void turn_to(const std::string& name) {
    act("pages");
    act("page." + name);
  }
};

TEST_CASE("on a phone, the source follows its example, with its error above it and in sight") {
  PhonePage page;
  page.turn_to("transform");
  const Box source = page["transform.source"].box;
  CHECK(source.y + source.height < page["transform.op.tile"].box.y);
  page.enter("transform.source", "for (");
  CHECK(page["transform.source.error"].visible);
  CHECK(page["transform.source.error"].box.y < page["transform.source"].box.y);
  CHECK(page["transform.source"].box.y == source.y);
}

TEST_CASE("on a phone, the layers are paged from below too, and open Explore at its top") {
  PhonePage page;
  page.act("padding", Action::Kind::focus);
  REQUIRE_FALSE(page["demos.title"].visible);
  page.turn_to("network");
  page.act("network.foot.next");
  CHECK(page["network.foot.range"].value == "13–24 of 54");
  page.act("network.layer.13");
  CHECK(page["demos.title"].visible);
}

}  // namespace
}  // namespace loopnest
