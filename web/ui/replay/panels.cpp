#include "ui/panel.hpp"

namespace loopnest {

std::vector<Panel> replay_panels() { return {}; }

}  // namespace loopnest
