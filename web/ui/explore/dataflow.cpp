// Which dimensions go on the rows and columns: by name, by dimension, or typed.
#include "app/explore/edits.hpp"
#include "app/explore/lanes.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/subject.hpp"

namespace loopnest::inline ui {
namespace {

void named_options(Ui& ui, Column& column, App& app) {
  const SearchRequest& request = app.state().request;
  std::vector<Dataflow> offered = named_dataflows(request.workload, request.arch);
  offered.emplace_back();
  const Box row = column.take(44, control_gap);
  for (std::size_t i = 0; i < offered.size(); ++i) {
    const Dataflow& dataflow = offered[i];
    const std::string code = dataflow.empty() ? "any" : unrolling_text(dataflow.back(), request.workload);
    const std::string kind = stationary_id(dataflow_kind(dataflow, request.workload));
    const Choice choice{"dataflow." + code, code, dataflow == request.dataflow, ui.text(kind + ".hint")};
    if (option(ui, cell(row, i, offered.size(), 4), choice, font::code, ui.text(kind + ".short"))) {
      app.edit([&](State& state) { state.request.dataflow = dataflow; });
    }
  }
}

void side_row(Ui& ui, Column& column, App& app, LevelId level, LoopKind side, const std::vector<Dim>& chosen) {
  const SearchRequest& request = app.state().request;
  const std::vector<Dimension>& dims = request.workload.dims;
  const Unrolling sides = wired_sides(request, level);
  const std::string side_name = side == LoopKind::row ? "rows" : "cols";
  const Box row = labelled_row(ui, column, ui.text("dataflow." + side_name));
  const std::string id = "unroll." + request.arch.levels[level].name + "." + side_name;
  ui.group({.id = id, .label = ui.text("dataflow." + side_name), .box = row}, [&] {
    for (Dim dim = 0; dim < dims.size(); ++dim) {
      const Box box = cell(row, dim, dims.size(), dims.size() > 5 ? 2 : 4);
      const bool selected = contains(chosen, dim);
      const bool wired = contains(side == LoopKind::row ? sides.rows : sides.cols, dim);
      const std::string hint =
          ui.text("dataflow." + side_name + (wired ? ".hint" : ".unwired"), {{"dim", dims[dim].name}});
      const Choice choice{id + "." + dims[dim].name, dims[dim].name, selected, hint, !wired && !selected};
      if (ui.pointing(box, {.dim = dim}) && choice.disabled) ui.explain({}, hint);
      if (option(ui, box, choice, font::small_code)) {
        app.edit([&](State& state) { toggle_unrolled(state, level, side, dim); });
      }
    }
  });
}

}  // namespace

void dataflow_panel(Ui& ui, Column& column, App& app) {
  const SearchRequest& request = app.state().request;
  const Box aside = heading(ui, column, "dataflow");
  const auto arrays = array_count(request.arch);
  if (arrays == 0) {
    say(ui, column, "dataflow.none");
    return;
  }
  const Input input{"dataflow.text", ui.text("panel.dataflow"), dataflow_text(request.dataflow, request.workload),
                    ui.text("dataflow.hint")};
  state_field(ui, column, aside, app, input, [](State& state, const std::string& text) {
    state.request.dataflow = parse_dataflow(text, state.request.workload);
    check_suits_systolic(state.request.dataflow, state.request.workload, state.request.arch);
  });
  named_options(ui, column, app);

  const std::vector<Unrolling> by_level = unrollings_by_level(request.dataflow, request.arch);
  for (LevelId level = 0; level < by_level.size(); ++level) {
    const std::string& name = request.arch.levels[level].name;
    if (!request.arch.levels[level].has_array()) continue;
    if (arrays > 1) {
      const std::string text =
          ui.text(by_level[level].any ? "dataflow.array_any" : "dataflow.array", {{"level", name}});
      paragraph(ui, column, "dataflow.array." + name, text, Tone::plain, font::small_strong);
      column.y += 3;
    }
    side_row(ui, column, app, level, LoopKind::row, by_level[level].rows);
    side_row(ui, column, app, level, LoopKind::col, by_level[level].cols);
  }
}

}  // namespace loopnest::inline ui
