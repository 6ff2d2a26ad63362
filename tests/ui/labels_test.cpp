#include <doctest/doctest.h>

#include "ui/headless.hpp"
#include "ui/kit/chart.hpp"

namespace loopnest {
namespace {

TEST_CASE("an axis's numbers never touch") {
  const Page page;
  for (const float width : {150.0F, 240.0F, 333.0F, 700.0F}) {
    for (const double most : {262'144.0, 300'000.0, 999'000.0, 9e6, 4e9}) {
      const Scale scale = padded_scale(262'144, most, 0, width);
      float taken = -width;
      for (const double tick : x_ticks(scale, cycles_tick)) {
        const float half = text_width(cycles_tick(tick), font::small) / 2;
        CHECK(scale.at(tick) - half > taken + 3);
        taken = scale.at(tick) + half;
      }
    }
  }
}

TEST_CASE("a side that unrolls nothing is a dash") {
  Page page;
  page.enter("size.K", "1");
  CHECK(page["nest.dataflow"].value == "–|N");
}

}  // namespace
}  // namespace loopnest
