// The menu in a panel's corner that saves its picture or its numbers.
#pragma once

#include <functional>

#include "ui/panel.hpp"

namespace loopnest::inline ui {

// Runs `body`, which draws the panel from the top of the column, and adds the menu if the panel has something to save.
void with_export_menu(Ui& ui, Column top, App& app, const Panel& panel, const std::function<void()>& body);

}  // namespace loopnest::inline ui
