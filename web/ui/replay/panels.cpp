#include "ui/replay/panels.hpp"

#include "ui/export/tables.hpp"

namespace loopnest::inline ui {

std::vector<Panel> replay_panels() {
  return {{"replay", Place::tab, replay_panel, 900, "replay", {true, counts_table}},
          {"counts", Place::tab, counts_panel, 900, "counts", {true, counts_table}}};
}

void name_mapping(Ui& ui, const Box& box, const std::string& id, const App& app) {
  const std::string text = ui.text(app.showing_own() ? "replay.own" : "replay.best");
  ui.draw.text(box, text, font::small, ui.theme().muted);
  ui.record({.id = id + ".mapping", .value = text, .box = box});
}

}  // namespace loopnest::inline ui
