#include <doctest/doctest.h>

#include <set>

#include "app/classroom.hpp"
#include "transform/transform.hpp"
#include "ui/headless.hpp"
#include "ui/transform/space_layout.hpp"

namespace loopnest {
namespace {

SpaceLayout layout_of(const std::string& source, std::vector<TransformStep> steps, bool new_axes) {
  const TransformRequest request{source, std::move(steps), 4};
  TransformJob job(request);
  while (!job.advance(1)) continue;
  SpaceLayout layout = space_layout(request, job.result(), *job.result().space, new_axes);
  const Box box{10, 20, 300, 200};
  std::set<std::pair<float, float>> places;
  for (const Point& point : space_frame(layout, box).points) {
    CHECK(covers(box, point));
    CHECK(places.emplace(point.x, point.y).second);
  }
  return layout;
}

TEST_CASE("every instance has a place of its own, at any depth") {
  CHECK(layout_of("x = 1; y = x; for (int i = 0; i < N; i++) a[i] = y;", {}, false).lanes == 2);
  const std::string pair = "for (int i = 0; i < N; i++) a[i] = 0; for (int j = 0; j < N; j++) b[j] = a[j];";
  CHECK(layout_of(pair, {}, false).across.name == "i / j");
  CHECK(layout_of(pair, {{StepOp::scale, {"i"}, {}, 2}}, true).across.labels.size() == 7);

  const std::string product = R"(for (int i = 0; i < N; i++) {
    for (int j = 0; j < N; j++) c[i][j] = 0;
    for (int k = 0; k < N; k++) for (int j = 0; j < N; j++) c[i][j] += a[i][k] * b[k][j]; })";
  const SpaceLayout imperfect = layout_of(product, {}, false);
  CHECK(imperfect.grids.back() == "i = 3");
  CHECK(imperfect.down.labels == std::vector<std::string>{"", "0", "1", "2", "3"});
  CHECK(imperfect.lanes == 1);
  const SpaceLayout tiled = layout_of(product, {{StepOp::tile, {"k"}, {2}}}, true);
  CHECK(tiled.down.name == "k");
  CHECK(tiled.seats.back().tile == 8);
}

TEST_CASE("the iteration space is stepped and played, and says when a violation lies beyond it") {
  Page page;
  const auto open = [&](const std::string& size) {
    page.explorer->open_files({{"state.json", R"({"request": {"task": "transform",
      "source": "for (int t = 0; t < T; t++) for (int i = 1; i <= N; i++) a[i] = a[i - 1] + a[i + 1];",
      "steps": [{"op": "tile", "loops": ["t", "i"], "sizes": [2, )" +
                                                  size + "]}]}}"}});
    page.settle();
  };
  open("2");
  for (int step = 0; step < 2; ++step) page.act("space.next");
  CHECK(
      page["space.picture"].value.starts_with("2 of 36 instances have run, the last of them S_0(t = 1, i = 1). Some"));
  page.act("space.back");
  CHECK(page["space.scrub"].value == "1 / 36");
  page.enter("space.side", "2");
  page.act("space.play");
  CHECK(page["space.scrub"].value == "4 / 4");
  CHECK(page["space.play"].label == "Play");

  open("32");
  CHECK(page["space.summary"].value.find("beyond") != std::string::npos);
  CHECK(page["dependences.summary"].value.find("Broken") != std::string::npos);
}

TEST_CASE("the transform lesson's answer is the one that it explains, and fusing needs the shift") {
  Classroom room;
  CHECK(room.right_choices("transform") == "skew");
  room.open_challenge("transform");
  const auto passes = [&](const std::vector<TransformStep>& steps) {
    return room.attempt([&](State& state) { state.transform.steps = steps; }).passed;
  };
  const TransformStep fuse{StepOp::fuse, {"i", "j"}};
  CHECK_FALSE(passes({}));
  CHECK_FALSE(passes({fuse}));
  CHECK(passes({{StepOp::shift, {"j"}, {}, 1}, fuse}));
}

TEST_CASE("tiles that touch differ in shade") {
  const std::string nest = "for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) a[i][j] = 0;";
  const TransformStep tile{StepOp::tile, {"i", "j"}, {2, 2}};
  CHECK(layout_of(nest, {tile}, true).shades == std::vector<std::size_t>{0, 0, 1, 1, 0});
  const SpaceLayout slanted = layout_of(nest, {{StepOp::skew, {"i", "j"}, {}, 1}, tile}, false);
  for (const SpaceSeat& one : slanted.seats) {
    for (const SpaceSeat& other : slanted.seats) {
      const bool touch = one.row + one.col + 1 == other.row + other.col && one.row <= other.row && one.col <= other.col;
      if (touch && one.tile != other.tile) CHECK(slanted.shades[one.tile] != slanted.shades[other.tile]);
    }
  }
}

}  // namespace
}  // namespace loopnest
