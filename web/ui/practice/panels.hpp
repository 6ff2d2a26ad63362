// The panels of the tab in which a student makes a mapping.
#pragma once

#include "app/app.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest {

void builder_panel(Ui& ui, Column& column, App& app);
void difference_panel(Ui& ui, Column& column, App& app);

}  // namespace loopnest
