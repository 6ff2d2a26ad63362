// The best mapping, or the student's.
#include "ui/panels/common.hpp"
#include "ui/panels/nest_view.hpp"
#include "ui/panels/panels.hpp"

namespace loopnest {

void nest_panel(Ui& ui, Column& column, App& app) {
  const Box aside = heading(ui, column, "nest", ui.text(app.showing_own() ? "panel.builder" : "panel.nest"));
  const auto* const solved = shown(ui, column, app, app.shown(), 260);
  if (solved == nullptr) return;
  const auto& [request, result] = *solved;
  const Workload& workload = request.workload;

  // Where the search chose the dataflow, this is where its choice is named.
  const Dataflow dataflow = dataflow_of(result.best.mapping, request.arch);
  if (result.best.pes_used > 1) {
    const std::string name = dataflow_name(ui, dataflow, workload);
    const std::string text = dataflow_text(dataflow, workload) + (name.empty() ? "" : " · " + name);
    ui.draw.text(aside, text, font::small, ui.theme().muted, Align::right);
    ui.record({.id = "nest.dataflow", .label = ui.text("panel.dataflow"), .value = text, .box = aside});
  }
  nest_view(ui, column, "nest", workload, request.arch, result.best);

  const Nest nest = flatten(result.best.mapping);
  for (Dim dim = 0; dim < workload.dims.size(); ++dim) {
    const Dimension& dimension = workload.dims[dim];
    Count padded = 1;
    for (const NestLoop& loop : nest) padded *= loop.dim == dim ? loop.bound : 1;
    if (padded == dimension.size) continue;
    const double lost = 1 - static_cast<double>(dimension.size) / static_cast<double>(padded);
    const MessageArgs args{{"dim", dimension.name},
                           {"size", grouped(dimension.size)},
                           {"padded", grouped(padded)},
                           {"lost", percent(lost)}};
    paragraph(ui, column, "nest.padded." + dimension.name, ui.text("nest.padded", args), Tone::warning);
  }
}

}  // namespace loopnest
