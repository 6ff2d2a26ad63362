// The panels that show a nest's instances and dependences, and the tables that they save.
#pragma once

#include "ui/panel.hpp"

namespace loopnest {

void space_panel(Ui& ui, Column& column, App& app);
void dependences_panel(Ui& ui, Column& column, App& app);

Table space_table(App& app);
Table dependences_table(App& app);

}  // namespace loopnest
