// The best mapping, or the student's.
#include "base/names.hpp"
#include "transform/bridge.hpp"
#include "ui/explore/nest_view.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/common.hpp"
#include "ui/parts/nest_parts.hpp"
#include "ui/parts/words.hpp"

namespace loopnest::inline ui {
namespace {

// An embed or a lesson stays on its page.
void code_button(Ui& ui, Box& row, App& app, const SearchRequest& request, const Mapping& mapping) {
  const State& state = app.state();
  if (state.page != "explore" || state.view.embed.embedded() || ui.locked) return;
  const Choice choice{.id = "nest.code", .label = ui.text("nest.code"), .hint = ui.text("nest.code.hint")};
  if (!button(ui, middle(cut_right(row, button_width(choice.label), 8), 24), choice)) return;
  const TransformRequest code = mapping_as_code(request.workload, request.arch, mapping);
  open_elsewhere(ui, app, [&](State& next) { open_nest(next, {code.source, code.steps}); });
}

void padding_line(Ui& ui, Column& column, const Workload& workload, const Evaluation& evaluation) {
  if (evaluation.padded_macs == evaluation.macs) return;
  const std::vector<Count> covered = padded_sizes(flatten(evaluation.mapping), workload);
  std::vector<std::string> dims;
  for (Dim dim = 0; dim < covered.size(); ++dim) {
    const auto& [name, size] = workload.dims[dim];
    if (covered[dim] > size) dims.push_back(name + " " + grouped(size) + " → " + grouped(covered[dim]));
  }
  const MessageArgs args{{"dims", joined(dims)},
                         {"lost", percent(1 - (real(evaluation.macs) / real(evaluation.padded_macs)))}};
  padding_legend(ui, column, "nest.padding", ui.text("nest.padding", args));
}

}  // namespace

void nest_panel(Ui& ui, Column& column, App& app) {
  Box aside = heading(ui, column, "nest", app.showing_own() ? own_title(ui, app.state()) : ui.text("panel.nest"));
  const auto* const solved = shown(ui, column, app, app.shown(), 260);
  if (solved == nullptr) return;
  const auto& [request, result] = *solved;
  const Workload& workload = request.workload;
  code_button(ui, aside, app, request, result.best.mapping);

  // Where the search chose the dataflow, this is where its choice is named.
  const Dataflow dataflow = dataflow_of(result.best.mapping, request.arch);
  if (result.best.pes_used > 1) {
    const std::string name = dataflow_name(ui, dataflow, workload);
    const std::string code = with_dashes(dataflow_text(dataflow, workload));
    const std::string text = code + (name.empty() ? "" : " · " + name);
    const bool fits = text_width(text, font::small) <= aside.width;
    ui.draw.text(aside, fits ? text : code, font::small, ui.theme().muted, Align::right);
    ui.record({.id = "nest.dataflow", .label = ui.text("panel.dataflow"), .value = text, .box = aside});
  }
  nest_view(ui, column, "nest", workload, request.arch, result.best);
  padding_line(ui, column, workload, result.best);
}

}  // namespace loopnest::inline ui
