// The panels of the tab in which a student makes a mapping.
#pragma once

#include "ui/panel.hpp"

namespace loopnest::inline ui {

DrawPanel builder_panel, difference_panel;

}  // namespace loopnest::inline ui
