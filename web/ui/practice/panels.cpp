#include "ui/panel.hpp"

namespace loopnest {

std::vector<Panel> practice_panels() { return {}; }

}  // namespace loopnest
