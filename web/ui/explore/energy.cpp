// The shown mapping's energy.
#include "ui/explore/energy_chart.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

void energy_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "energy", ui.text("panel.energy"));
  if (const auto* const solved = shown(ui, column, app, app.shown(), 260)) {
    const Evaluation& best = solved->result.best;
    energy_chart(ui, column, "energy", solved->request.workload, solved->request.arch, best, largest_share(best));
  }
}

}  // namespace loopnest::inline ui
