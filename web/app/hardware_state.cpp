#include "app/hardware_state.hpp"

#include "app/state.hpp"

namespace loopnest {

Json encode_sweep_question(const State& /*state*/) { return versioned().set("task", "sweep"); }

void decode_sweep_question(const Field& /*request*/, State& /*state*/) {}

Json encode(const HardwareView& /*view*/) { return Json::object(); }

HardwareView decode_hardware_view(const Field& /*field*/) { return {}; }

}  // namespace loopnest
