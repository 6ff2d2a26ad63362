#include "ui/panels/panels.hpp"
#include "ui/panel.hpp"

namespace loopnest {

std::vector<Panel> hardware_panels() { return {{"machine", Place::settings, machine_panel, 260}}; }

}  // namespace loopnest
