#include <doctest/doctest.h>

#include "api/task.hpp"
#include "app/classroom.hpp"
#include "app/explore/edits.hpp"
#include "app/explore/machine_edits.hpp"
#include "app/hardware/answers.hpp"
#include "app/hardware/axes.hpp"
#include "app/saved/saved_state.hpp"

namespace loopnest {
namespace {

std::string retyped(Knob knob, std::string_view text) { return values_text({"GB", knob, parse_values(knob, text)}); }

std::string axis_names(const State& state) {
  std::vector<std::string> names;
  for (const SweepAxis& axis : swept_axes(state)) names.push_back(axis.name());
  return joined(names);
}

TEST_CASE("values are typed as lists and ranges, in the ways that people write them") {
  for (const char* text : {"32-512 KB", "32 kb to 512 kb", "32KB..0.5MB", "32,64,128,256,512 KB", "32768 – 524288"}) {
    CHECK_MESSAGE(retyped(Knob::bytes, text) == "32 KB–512 KB", text);
  }
  CHECK(retyped(Knob::bytes, "512-2 KB") == "512 B–2 KB");
  CHECK(retyped(Knob::bytes, "24，48、100; 24,") == "24, 48, 100 B");
  CHECK(retyped(Knob::bytes, "1 B, 8 KB, 2 KB, 4 KB") == "1 B, 8 KB, 2, 4 KB");
  CHECK(parse_values(Knob::rows, "4-20") == std::vector<KnobValue>{{4}, {8}, {16}, {20}});
  CHECK(parse_values(Knob::shape, "8X32 - 32×8") == std::vector<KnobValue>{{8, 32}, {16, 16}, {32, 8}});
  for (const Knob knob : {Knob::bytes, Knob::rows, Knob::shape}) {
    for (const char* text : {"", ",", "0", "-4", "4-", "1,024", "1-2-3", "many", "8x", "99999999999999999999"}) {
      CHECK_THROWS_AS_MESSAGE(parse_values(knob, text), Error, text);
    }
  }
}

TEST_CASE("what a field shows reads back as the same values") {
  for (const ArchPreset& preset : arch_presets()) {
    for (const SweepAxis& axis : offered_axes(preset.arch)) {
      CHECK_MESSAGE(parse_values(axis.knob, values_text(axis)) == axis.values, axis.name());
      if (axis.knob != Knob::shape) continue;
      for (const KnobValue& shape : axis.values) CHECK(shape.value * shape.cols == preset.arch.mac_units());
    }
  }
}

TEST_CASE("loading a point finds that point again, and asks for no new sweep") {
  FakeHost host;
  App app{host};
  app.edit([](State& state) {
    const std::vector<SweepAxis> offered = offered_axes(state.request.arch);
    set_axes(state, {offered[0], offered[1], offered[2]});
  });
  app.begin_frame(0);
  const SweepRequest request = sweep_request(app.state());
  ask_sweep(app);
  ask_traffic(app);
  for (std::size_t point = 0; point < static_cast<std::size_t>(point_count(request)); point += 5) {
    REQUIRE_FALSE(app.try_edit([&](State& state) { load_point(state, request, point); }));
    app.begin_frame(0);
    CHECK(nearest_point(request, app.state().request.arch) == point);
    CHECK(point_values(request, line_start(request, 1, point))[1] == request.vary[1].values[0]);
    ask_sweep(app);
    ask_traffic(app);
  }
  CHECK(host.submitted == 2);
}

TEST_CASE("the sweep follows the machine") {
  State state = opening_state();
  CHECK(axis_names(state) == "RF.bytes, GB.bytes");
  set_axes(state, {{"RF", Knob::bytes, {{24}}}, {"GB", Knob::rows, {{4}, {8}}}});
  state.network.dataflow = "gb: C|K";
  rename_level(state, 1, "SRAM");
  CHECK(state.network.dataflow == "SRAM: C|K");
  remove_level(state, 2);
  CHECK(axis_names(state) == "SRAM.rows");
  set_arch(state, arch_preset("tpu-like"));
  CHECK(axis_names(state) == "REG.bytes, UB.bytes");
}

TEST_CASE("a saved Hardware page opens whole, and the core answers its request") {
  for (const char* work : {R"("workload": "resnet-1x1")", R"("layers": [{"name": "a", "workload": "lecture-fc"}])"}) {
    const State state = parse_state(std::string(R"({"request": {"task": "sweep", )") + work + R"(,
        "arch": "paper", "dataflow": "C|K", "vary": {"RF1.bytes": [64, 96], "GB.shape": ["8x32"]}},
        "view": {"hardware": {"measure": "cycles", "front": "cycles", "max_on_chip_bytes": 99000}}})");
    CHECK(state.page == "hardware");
    CHECK(axis_names(state) == "RF1.bytes, GB.shape");
    CHECK(state.view.hardware.budget == 99000);
    CHECK(parse_state(state_json(state)) == state);
    CHECK(read_result(run(study_tasks(), state_json(state)), sweep_request(state)).points.size() == 2);
  }
  CHECK(parse_state(R"({"request": {"task": "sweep"}})").hardware == HardwareState{});
  for (const char* vary : {R"({"RF.bytes": []})", R"({"L9.bytes": [16]})"}) {
    CHECK_THROWS_AS(parse_state(std::string(R"({"request": {"task": "sweep", "vary": )") + vary + "}}"), Error);
  }
}

TEST_CASE("the hardware lesson's answers are those that it explains, and its challenge has a near miss") {
  Classroom room;
  CHECK(room.right_choices("hardware") == "rf, little");
  room.open_challenge("hardware");
  const auto passes = [&](Count buffer_kb, Count rf) {
    const auto sized = [&](State& state) {
      state.request.arch.levels[1].bytes = buffer_kb * 1024;
      state.request.arch.levels[2].bytes = rf;
    };
    return room.attempt(sized).passed;
  };
  CHECK_FALSE(passes(128, 32));
  CHECK_FALSE(passes(64, 16));
  CHECK(passes(64, 32));
}

}  // namespace
}  // namespace loopnest
