// Each dataflow with its own best mapping: the energy hardly differs, the utilization may.
#include "app/explore/lanes.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/spread.hpp"

namespace loopnest::inline ui {
namespace {

struct Cells {
  Box label;
  Box energy;
  Box utilization;
  Box cycles;
};

Cells cells_of(Box row, float codes) {
  const bool wide = row.width >= 460;
  Cells cells;
  cells.label = cut_left(row, wide ? codes + 116 : codes, 12);
  cells.cycles = cut_right(row, wide ? 76 : 56, 8);
  cells.energy = cell(row, 0, 2, 16);
  cells.utilization = cell(row, 1, 2, 16);
  return cells;
}

void draw_row(Ui& ui, const Box& row, App& app, const Dataflow& dataflow, const SearchAnswer& answer, float codes,
              double most) {
  const Evaluation* const best = last_best(answer);
  std::string value = answer.error ? ui.text(*answer.error) : no_result_text(ui, answer);
  if (best != nullptr) value = best_cost_text(ui, answer);
  ui.draw.set_opacity(1);
  dataflow_row(ui, row, app, "compare", dataflow, value);
  const Cells cells = cells_of(row, codes);
  dataflow_label(ui, cells.label, app, dataflow, codes);
  if (best == nullptr) {
    ui.draw.text({cells.energy.x, row.y, right(row) - cells.energy.x, row.height}, value, font::small, ui.theme.muted);
    if (ui.pointing(row)) ui.explain({}, value);
    return;
  }
  const SearchRequest& request = answer.last->request;
  if (ui.pointing(row)) {
    ui.explain(value, mapping_text(best->mapping, request.workload, request.arch) + unproven_note(ui, answer));
  }
  dim_if_stale(ui, app, answer);
  const Amounts amounts = amounts_of(answer);
  const Colour colour = dataflow == app.state().request.dataflow ? ui.theme.accent : ui.theme.neutral;
  value_bar(ui, cells.energy, amounts.pj_per_mac.text(significant), best->pj_per_mac / most, colour);
  value_bar(ui, cells.utilization, amounts.utilization.text(percent), best->utilization, colour);

  ui.draw.text(cells.cycles,
               amounts.cycles.text(cells.cycles.width > 60 && amounts.cycles.value < 1e8 ? count_text : abbreviated),
               font::small, ui.theme.ink, Align::right);
}

}  // namespace

void compare_panel(Ui& ui, Column& column, App& app) {
  const State& state = app.state();
  const std::vector<Dataflow> dataflows = lanes(state);
  std::vector<const SearchAnswer*> answers;
  std::vector<double> energies;
  std::vector<double> cycles;
  for (const Dataflow& dataflow : dataflows) {
    answers.push_back(&app.best_under(dataflow));
    const Evaluation* const best = last_best(*answers.back());
    if (best == nullptr) continue;
    energies.push_back(best->pj_per_mac);
    cycles.push_back(real(best->cycles));
  }
  const auto spread = [](const std::vector<double>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    return times(least > 0 ? most / least : 1);
  };
  heading(ui, column, "compare");
  column.y -= 4;
  joint_summary(ui, column, "compare.summary", answers,
                energies.empty()
                    ? ui.text("result.none")
                    : ui.text("compare.summary", {{"energy", spread(energies)}, {"cycles", spread(cycles)}}));
  column.y += 10;

  const float codes = code_width(dataflows, state.request.workload);
  const Box head = column.take(22, 4);
  const Cells titles = cells_of(head, codes);
  table_head(ui, head,
             {{titles.energy, ui.text("unit.pj_per_mac")},
              {titles.utilization, ui.text("compare.utilization")},
              {titles.cycles, ui.text("unit.cycles"), Align::right}});
  const double most = energies.empty() ? 1 : std::ranges::max(energies);
  for (std::size_t i = 0; i < dataflows.size(); ++i) {
    draw_row(ui, column.take(32, 2), app, dataflows[i], *answers[i], codes, most);
  }
}

}  // namespace loopnest::inline ui
