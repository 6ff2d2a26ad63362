#include "app/network_state.hpp"

#include "app/state.hpp"

namespace loopnest {

Json encode_network_question(const State& /*state*/) { return versioned().set("task", "network"); }

void decode_network_question(const Field& /*request*/, State& /*state*/) {}

Json encode(const NetworkView& /*view*/) { return Json::object(); }

NetworkView decode_network_view(const Field& /*field*/) { return {}; }

}  // namespace loopnest
