#include "app/network_files.hpp"

namespace loopnest {

void offer_network_file(App& /*app*/, const std::string& /*name*/, const std::string& /*text*/) {}

void follow_network_files(App& /*app*/) {}

}  // namespace loopnest
