// The lecture's demonstrations, a click each.
#include "app/edits.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

void demos_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "demos", ui.text("panel.demos"));
  column.y -= 4;
  Box row;
  for (std::size_t i = 0; i < demos().size(); ++i) {
    const Demo& demo = demos()[i];
    if (i % 2 == 0) row = column.take(control_height, control_gap);
    State opened = app.state();
    open_demo(opened, demo);
    const std::string id = "demo." + demo.id;
    if (button(ui, cell(row, i % 2, 2, control_gap), hinted_choice(ui, id, opened == app.state()))) {
      app.edit([&](State& state) { open_demo(state, demo); });
      ui.typing.refusals.clear();
    }
  }
}

}  // namespace loopnest::inline ui
