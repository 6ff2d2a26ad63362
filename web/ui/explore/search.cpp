// What the search minimises, and what it may vary.
#include "app/pages.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/constraints.hpp"

namespace loopnest::inline ui {
namespace {

// The lecture's rule is more than no padding: it has no slack either, and fills the array greedily.
void padding_list(Ui& ui, const Box& box, App& app) {
  const SearchOptions& options = app.state().request.options;
  const bool lecture = options.padding == Padding::none && options.slack == 0 && options.fill == Fill::greedy;
  const std::vector<Choice> choices{hinted_choice(ui, "padding.awkward", options.padding == Padding::awkward),
                                    hinted_choice(ui, "padding.any", options.padding == Padding::any),
                                    hinted_choice(ui, "padding.lecture", lecture)};
  const auto pressed = select(ui, box, "padding", ui.text("padding"), choices, ui.text("padding.none"));
  if (!pressed) return;
  app.edit([&](State& state) {
    SearchOptions& next = state.request.options;
    next.padding = static_cast<Padding>(*pressed);
    if (next.padding == Padding::none) {
      next.slack = 0;
      next.fill = Fill::greedy;
    } else if (next.slack == 0) {
      next.slack = default_slack;
    }
  });
}

}  // namespace

void search_panel(Ui& ui, Column& column, App& app) {
  const SearchOptions& options = app.state().request.options;
  const Box aside = heading(ui, column, "search");
  const auto objective = one_of(ui, aside, "objective.", objective_names, options.objective, hinted_choice);
  if (objective) app.edit([&](State& state) { state.request.options.objective = *objective; });

  const float label = text_width(ui.text("panel.search"), font::title) + 12;
  const Box row = labelled_row(ui, column, ui.text("fill"), label);
  const auto fill = one_of(ui, row, "fill.", fill_names, options.fill, hinted_choice);
  if (fill) app.edit([&](State& state) { state.request.options.fill = *fill; });
  padding_list(ui, labelled_row(ui, column, ui.text("padding"), label), app);
  // The other pages list these above their results.
  if (page_question(app.state()).task == "search" && !options.constraints.empty()) {
    column.y += control_gap;
    locks_banner(ui, column, app, "search.locks");
  }
  if (options.bypass && checkbox(ui, column.take(control_height), hinted_choice(ui, "search.bypass", true))) {
    app.edit([](State& state) { state.request.options.bypass = false; });
  }
}

}  // namespace loopnest::inline ui
