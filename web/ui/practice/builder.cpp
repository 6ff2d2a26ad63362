// The student's own mapping: its loops to move about, its figures, what is wrong with it, and its one line of text.

#include "app/explore/edits.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/constraints.hpp"
#include "ui/parts/nest_parts.hpp"
#include "ui/practice/bench.hpp"

namespace loopnest::inline ui {
namespace {

void set_mapping(App& app, const Mapping& mapping) {
  app.edit([&](State& state) { set_own_mapping(state, without_unit_loops(mapping)); });
}

void title_row(Ui& ui, Column& column, App& app) {
  const Box aside = heading(ui, column, "builder");
  const bool secret = app.state().view.practice.homework;
  const Choice reset = hinted_choice(ui, "builder.reset");
  const Choice best = hinted_choice(ui, "builder.best").disabled_if(secret || !app.best().current);
  const float width = button_width(reset.label) + (secret ? 0 : button_width(best.label) + control_gap);
  Box row = beside_heading(column, aside, width);
  if (left_button(ui, row, reset, control_gap)) set_mapping(app, first_mapping(app.state().request));
  if (!secret && button(ui, row, best)) set_mapping(app, app.best().last->result.best.mapping);
}

void figures_row(Ui& ui, Column& column, const Draft& draft) {
  const Evaluation& own = draft.evaluation;
  Box row = column.take(22, control_gap);
  const bool legal = draft.faults.empty();
  const std::string verdict = ui.text(legal ? "builder.legal" : "builder.illegal");
  const std::string energy = significant(own.pj_per_mac) + " " + ui.text("unit.pj_per_mac");
  const std::string rest =
      ui.text("builder.figures", {{"utilization", percent(own.utilization)}, {"cycles", count_text(real(own.cycles))}});
  const Box first = cut_left(row, text_width(energy, font::title) + 2, 10);
  const Box last = cut_right(row, text_width(verdict, font::strong) + 2, 6);
  if (text_width(rest, font::small) > row.width) {
    column.y -= control_gap;
    row = column.take(18, control_gap);
  }
  caption(ui, {.id = "builder.energy", .role = Role::status, .value = energy, .box = first}, font::title, ui.theme.ink);
  caption(ui, {.id = "builder.figures", .value = rest, .box = row}, font::small, ui.theme.muted);
  caption(ui, {.id = "builder.verdict", .role = Role::status, .value = verdict, .box = last}, font::strong,
          legal ? ui.theme.good : ui.theme.danger, Align::right);
}

// The figure that is marked, where it is neither of those above.
void edp_row(Ui& ui, Column& column, App& app) {
  if (app.state().request.options.objective != Objective::edp) return;
  const double edp = objective_value(app.draft().evaluation, Objective::edp);
  say(ui, column, "builder.edp", {{"edp", energy_text(edp)}}, Tone::plain, font::strong);
  column.y += control_gap;
}

void remarks(Ui& ui, Column& column, App& app) {
  const Draft& draft = app.draft();
  for (std::size_t i = 0; i < draft.faults.size(); ++i) {
    paragraph(ui, column, "builder.fault." + std::to_string(i), ui.text(draft.faults[i]), Tone::danger);
    column.y += control_gap;
  }
  const bool may_change = !ui.locked && app.state().page == "explore";
  if (may_change && draft.evaluation.fits && std::ranges::any_of(draft.faults, is_array_rule)) {
    const std::string label = ui.text("builder.adopt");
    Box row = column.take(control_height, control_gap);
    if (button(ui, cut_left(row, std::min(row.width, button_width(label))), {"builder.adopt", label})) {
      app.edit([&](State& state) { adopt_dataflow(state.request, draft.evaluation.mapping); });
    }
  }
  if (app.refitted()) {
    say(ui, column, "builder.refitted", {}, Tone::warning);
    column.y += control_gap;
  }
}

void text_row(Ui& ui, Column& column, App& app) {
  const SearchRequest& request = app.state().request;
  const Input input{"builder.text", ui.text("builder.text"),
                    mapping_text(app.draft().evaluation.mapping, request.workload, request.arch),
                    ui.text("builder.text.hint")};
  state_field(ui, column, column.take(control_height, 4), app, input, [](State& state, const std::string& text) {
    const Mapping typed = parse_mapping(text, state.request.workload, state.request.arch);
    validate(typed, state.request.workload, state.request.arch);
    set_own_mapping(state, without_unit_loops(typed));
  });
}

}  // namespace

void builder_panel(Ui& ui, Column& column, App& app) {
  title_row(ui, column, app);
  column.y -= 4;
  figures_row(ui, column, app.draft());
  edp_row(ui, column, app);
  Bench bench(ui, app);
  bench.draw_shelves(column);
  bench.draw_tools(column);
  if (!app.state().view.practice.homework) locks_banner(ui, column, app, "builder.locks");
  remarks(ui, column, app);
  text_row(ui, column, app);
  padding_line(ui, column, "builder.padding", app.state().request.workload, app.draft().evaluation);
  bypass_line(ui, column, "builder.bypass", app.state().request, app.draft().evaluation.mapping);
  bench.finish_drag();
}

}  // namespace loopnest::inline ui
