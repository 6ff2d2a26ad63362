#include "ui/transform/panels.hpp"

namespace loopnest {

std::vector<Panel> transform_panels() { return {}; }

}  // namespace loopnest
