// Where the panels go, at any size of window.
#pragma once

#include "app/app.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest {

// The name, the theme, sharing, and the progress of slow work.
void top_bar(Ui& ui, const Box& box, App& app);

void explore_page(Ui& ui, const Box& box, App& app);

bool is_dark(const View& view, const Host& host);

}  // namespace loopnest
