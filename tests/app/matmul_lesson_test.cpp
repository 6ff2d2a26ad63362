#include <doctest/doctest.h>

#include "app/classroom.hpp"

namespace loopnest {
namespace {

TEST_CASE("the matmul lesson's answers are those that it explains, and its hint solves its challenge") {
  Classroom room;
  CHECK(room.right_choices("npu-matmul") == "gm, same, double");
  room.open_challenge("npu-matmul");
  const auto passes = [&](MatmulPlan plan) {
    return room.attempt([&](State& state) { state.npu.plan = plan; }).passed;
  };
  CHECK_FALSE(passes(MatmulPlan{256, 256, 128}));
  CHECK_FALSE(passes(MatmulPlan{272, 256, 128}));  // one wave, but it overflows L0C
  CHECK(passes(MatmulPlan{96, 256, 128}));
}

}  // namespace
}  // namespace loopnest
