// The panels of each page. To add one, write its function, and give it a row in its page's table and a title,
// "panel.ID", in web/content.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/app.hpp"
#include "report/tables.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

enum class Place : std::uint8_t {
  top,       // above the results, and in sight while they scroll
  notice,    // banners above the results, on no card; an embed shows them too
  question,  // in the side bar; on a phone, the first above the results and the others in the sheet
  settings,  // in the side bar; on a phone, in the sheet
  subject,   // a card of its own; on a phone, in the sheet
  card,      // a card of its own, under the headline
  tab,       // in the last card, under its tab
};

inline bool finished(const Status& status) { return status.current && !status.pending && !status.error; }

// Fills the column from the top. Where the panel shows nothing yet, it should still take its usual height.
using DrawPanel = void(Ui&, Column&, App&);
// The table is empty while its search has not answered.
using MakeTable = DataTable(App&);

// What the menu in a panel's corner saves.
struct Exports {
  bool picture = false;  // without this there is no menu
  MakeTable* table = nullptr;
};

inline constexpr float whole_row = 1 << 16;

struct Panel {
  std::string id;
  Place place = Place::card;
  DrawPanel* draw = nullptr;
  // Panels share a row in proportion to this, for as long as each gets at least this many pixels.
  float width = 0;
  std::string tab;  // its name is "tab.TAB"
  Exports exports;
  bool (*applies)(const State&) = nullptr;

  [[nodiscard]] bool shown_in(const State& state) const { return applies == nullptr || applies(state); }
};

// Those of Explore, for a page that has none of its own. Two pages may list the same panel.
const std::vector<Panel>& panels(std::string_view page);
// From any page; null if there is none with this id.
const Panel* find_panel(const std::string& id);

std::vector<Panel> explore_panels();

}  // namespace loopnest::inline ui
