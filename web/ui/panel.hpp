// The table of panels. To add one, write panels/NAME.cpp, declare it in panels/panels.hpp, give it a row in panel.cpp
// and its title as "panel.NAME" in web/content. A row in export/menu.cpp lets it be saved.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/app.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest {

enum class Place : std::uint8_t {
  top,       // above the results, and in sight while they scroll
  question,  // in the side bar; on a phone, above the results
  settings,  // in the side bar; on a phone, below them
  card,      // a card of its own, under the headline
  tab,       // in the last card, under its tab
};

struct Panel {
  std::string id;
  Place place = Place::card;
  // Fills the column from the top. Where the panel shows nothing yet, it should still take its usual height.
  void (*draw)(Ui&, Column&, App&) = nullptr;
  // Panels share a row in proportion to this, for as long as each gets at least this many pixels.
  float width = 0;
  std::string tab;  // its name is "tab.TAB"
  bool (*applies)(const State&) = nullptr;
};

const std::vector<Panel>& panels();
// Null if there is none with this id.
const Panel* find_panel(const std::string& id);

// The rows of the table that the folders practice/ and replay/ add.
std::vector<Panel> practice_panels();
std::vector<Panel> replay_panels();

}  // namespace loopnest
