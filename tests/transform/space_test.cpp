#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "base/random.hpp"
#include "transform/examples.hpp"
#include "transform/instances.hpp"
#include "transform/transform.hpp"

namespace loopnest {
namespace {

constexpr std::string_view triangle = R"(
for (int i = N - 1; i >= 0; i--) {
  s = b[i];
  for (int j = i + 1; j < N; j += 1)
    if (i + j != 5) s -= a[i][j] * x[j];
  x[i] = s;
})";

TransformResult result_of(std::string_view source, std::vector<TransformStep> steps, Count side) {
  TransformJob job({std::string(source), std::move(steps), side});
  finish(job);
  return job.result();
}

std::string_view example_source(std::string_view name) {
  return std::ranges::find(nest_examples(), name, &NestExample::name)->source;
}

std::set<std::pair<std::size_t, std::vector<Count>>> instances_of(const IterationSpace& space) {
  std::set<std::pair<std::size_t, std::vector<Count>>> all;
  for (const IterationPoint& point : space.points) all.emplace(point.statement, point.iterators);
  return all;
}

TEST_CASE("a tiled corner of a large nest runs tile by tile") {
  const IterationSpace space = *result_of(example_source("notebook"), {{StepOp::tile, {"i", "j"}, {2, 2}}}, 3).space;
  CHECK(space.cut);
  CHECK(space.arrows.empty());
  std::string order;
  for (const IterationPoint& point : space.points) {
    order += std::to_string(point.iterators[0]) + std::to_string(point.iterators[1]) + " ";
  }
  CHECK(order == "00 01 10 11 02 12 20 21 22 ");
  CHECK(space.points.back().time == std::vector<Count>{2, 2, 2, 2});
}

TEST_CASE("the side shrinks to keep a deep nest small, and an empty nest is empty") {
  const IterationSpace space = *result_of(example_source("gemm"), {}, 64).space;
  CHECK(space.side == 10);
  CHECK(space.points.size() == 1000);
  CHECK(result_of("for (int i = 0; i < 9000; i++) if (i > 500) a[i] = 0;", {}, 6).space->points.empty());
}

TEST_CASE("under random steps, the arrows that lead back are those of the dependences that isl calls violated") {
  Random random(7);
  int illegal = 0;
  for (const std::string_view source :
       {example_source("stencil"), example_source("fuse"), example_source("gemm"), triangle}) {
    const TransformResult plain = result_of(source, {}, 7);
    for (int trial = 0; trial < 8; ++trial) {
      const std::vector<ScheduleLoop> loops = schedule_loops(plain);
      const auto at = random.below(loops.size() - 1);
      const std::vector<std::string> pair{loops[at].id, loops[at + 1].id};
      const std::vector<TransformStep> choices{
          {StepOp::reverse, {pair[0]}},           {StepOp::reverse, {pair[1]}},   {StepOp::shift, {pair[1]}, {}, 1},
          {StepOp::scale_down, {pair[0]}, {}, 2}, {StepOp::tile, {pair[1]}, {2}}, {StepOp::skew, pair, {}, -1}};
      std::vector<TransformStep> steps{choices[random.below(source == example_source("fuse") ? 3 : 6)]};
      if (source == example_source("fuse")) steps.push_back({StepOp::fuse, pair});
      if (source == example_source("stencil") && steps[0].op != StepOp::scale_down)
        steps.push_back({StepOp::tile, pair, {2, 3}});
      INFO(std::string(source), step_text(steps.front()));
      const TransformResult result = result_of(source, steps, 7);
      CHECK(instances_of(*result.space) == instances_of(*plain.space));
      std::vector<int> arrows(result.dependences.size());
      std::vector<int> backwards(arrows.size());
      for (const IterationArrow& arrow : result.space->arrows) {
        ++arrows[arrow.dependence];
        backwards[arrow.dependence] += arrow.to < arrow.from ? 1 : 0;
      }
      for (std::size_t i = 0; i < arrows.size(); ++i) {
        INFO(result.dependences[i].relation);
        CHECK(arrows[i] > 0);
        CHECK((backwards[i] > 0) == result.dependences[i].violated);
      }
      illegal += result.legal() ? 0 : 1;
    }
  }
  CHECK(illegal > 8);
}

}  // namespace
}  // namespace loopnest
