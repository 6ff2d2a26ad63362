#include <algorithm>
#include <array>

#include "app/saved/saved_state.hpp"
#include "app/state.hpp"
#include "ui/kit/picture.hpp"
#include "ui/saved_table.hpp"

namespace loopnest {
namespace {

TEST_CASE("a name stays text in a table and in a picture") {
  Page page;
  State state = opening_state();
  state.request.arch.levels[1].name = "=缓<&";
  REQUIRE(page.explorer->set_state(state_json(state)) == "");
  page.settle();
  const std::string csv = saved_file(page, "energy", "csv");
  CHECK(csv.starts_with("\uFEFFlevel,tensor,"));
  CHECK(csv.find("'=缓<&") != std::string::npos);
  CHECK(saved_file(page, "energy", "svg").find(">=缓&#60;&#38;</text>") != std::string::npos);
}

TEST_CASE("a picture does not show what is pointed at") {
  Page page;
  const std::string at_rest = saved_file(page, "energy", "svg");
  page.point_at("panel.energy");
  REQUIRE(page.has("explanation"));
  CHECK(saved_file(page, "energy", "svg") == at_rest);
}

TEST_CASE("shapes become SVG and pixels in the same places") {
  const Page page;
  Drawing drawing;
  drawing.fill({100, 50, 40, 20}, {0xFF0000});
  drawing.fill({120, 50, 20, 20}, {0x0000FF, 0.5F}, 4);
  drawing.line({{100, 80}, {140, 80}}, {0x00FF00}, 2);
  const Picture picture{drawing.shapes(), {0xFFFFFF}, "a < b"};
  const std::string svg = svg_text(picture);
  for (const char* part : {R"(viewBox="86 36 68 58")", "<title>a &#60; b</title>",
                           R"(<rect x="86" y="36" width="68" height="58" fill="#ffffff"/>)",
                           R"(<rect x="120" y="50" width="20" height="20" rx="4" fill="#0000ff" opacity="0.5"/>)",
                           R"(<polyline points="100,80 140,80" fill="none" stroke="#00ff00" stroke-width="2"/>)"}) {
    CHECK_MESSAGE(svg.find(part) != std::string::npos, svg);
  }

  ImGui::NewFrame();
  const Pixels pixels = rasterized(picture, 2);
  ImGui::EndFrame();
  REQUIRE(pixels.width == 136);
  REQUIRE(pixels.height == 116);
  const auto at = [&](int x, int y) {
    const auto first = 4 * static_cast<std::size_t>(2 * (y - 36) * pixels.width + 2 * (x - 86));
    return std::array<int, 4>{pixels.bytes[first], pixels.bytes[first + 1], pixels.bytes[first + 2],
                              pixels.bytes[first + 3]};
  };
  CHECK(at(99, 60) == std::array{255, 255, 255, 255});
  CHECK(at(100, 60) == std::array{255, 0, 0, 255});
  CHECK(at(120, 80) == std::array{0, 255, 0, 255});
  // Once only, also where its triangles meet.
  for (int step = 0; step < 16; ++step) CHECK(at(122 + step, 52 + step) == std::array{127, 0, 128, 255});
}

}  // namespace
}  // namespace loopnest
