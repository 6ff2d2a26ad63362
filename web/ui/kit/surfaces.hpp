// The bare ImGui windows behind the page, a pop-up and an explanation.
#pragma once

#include "ui/element.hpp"

namespace loopnest::inline ui {

// With no decoration, padding or navigation of ImGui's own. End it with ImGui::End().
void begin_window(const char* name, const Box& box, int imgui_flags = 0);

}  // namespace loopnest::inline ui
