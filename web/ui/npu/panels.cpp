#include "ui/panel.hpp"

namespace loopnest {

std::vector<Panel> npu_panels() { return {}; }

}  // namespace loopnest
