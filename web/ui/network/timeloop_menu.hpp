// A layer's button for saving it as Timeloop's files.
#pragma once

#include "app/network/layers.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

void timeloop_menu(Ui& ui, const Box& box, App& app, const SolvedNetwork& solved, std::size_t layer);

}  // namespace loopnest::inline ui
