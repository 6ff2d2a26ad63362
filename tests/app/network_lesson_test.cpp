#include "app/classroom.hpp"

namespace loopnest {
namespace {

TEST_CASE("the lesson on networks explains the answers that the core picks") {
  Classroom room;
  CHECK(room.right_choices("networks") == "most, resnet");
}

TEST_CASE("its challenge takes a dataflow that fills both sides, and no other network") {
  Classroom room;
  room.open_challenge("networks");
  const auto passes = [&](const char* dataflow) {
    return room.attempt([&](State& state) { set_network_dataflow(state, dataflow); }).passed;
  };
  CHECK_FALSE(passes("C|K"));
  CHECK_FALSE(passes("GC|K"));
  CHECK_FALSE(passes("any"));
  CHECK(passes("gc|kp"));
  CHECK(room.attempt([](State& state) { set_network(state, built_in_network("vgg-16")); }).foul);
}

}  // namespace
}  // namespace loopnest
