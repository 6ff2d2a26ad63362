// The controls of a narrow page: a row of buttons, each of which shows one panel.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/panel.hpp"

namespace loopnest::inline ui {

using Panels = std::vector<const Panel*>;

struct Sheet {
  std::string page;  // each remembers which of its panels is open
  Panels panels;
  std::function<void(Column&, const Panel&)> draw;

  // Cuts the buttons off the bottom of the box, and above them the open panel, which leaves room for a figure.
  void dock(Ui& ui, Box& box) const;
  // The buttons, and below them a panel that is always open.
  void in_column(Ui& ui, Column& column) const;
};

}  // namespace loopnest::inline ui
