// The controls beside the headline: whose mapping it shows, and the pin.
#pragma once

#include "app/app.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

// They lie side by side unless `stacked`.
float tools_width(const Ui& ui, App& app, bool stacked);
void headline_tools(Ui& ui, Box box, App& app, bool stacked);

// Says what is pinned.
void pin_note(Ui& ui, const Box& box, const Solution& pin);

}  // namespace loopnest::inline ui
