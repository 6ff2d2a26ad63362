// What the search minimises, and what it may vary.
#include "ui/explore/panels.hpp"
#include "ui/parts/common.hpp"

namespace loopnest {
namespace {

std::vector<Choice> choices_of(const Ui& ui, const std::string& prefix, std::span<const std::string_view> names,
                               std::size_t selected) {
  std::vector<Choice> choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string id = prefix + std::string(names[i]);
    choices.push_back(hinted_choice(ui, id, i == selected));
  }
  return choices;
}

}  // namespace

void search_panel(Ui& ui, Column& column, App& app) {
  const SearchRequest& request = app.state().request;
  const SearchOptions& options = request.options;
  const auto objectives = choices_of(ui, "objective.", objective_names, static_cast<std::size_t>(options.objective));
  if (const auto pressed = segmented(ui, heading(ui, column, "search", ui.text("panel.search")), objectives)) {
    app.edit([&](State& state) { state.request.options.objective = static_cast<Objective>(*pressed); });
  }

  Box row = labelled_row(ui, column, ui.text("fill"), text_width(ui.text("fill"), font::body) + 8);
  const std::string padding = ui.text("padding");
  const Box padding_box = cut_right(row, text_width(padding, font::body) + 26, 16);
  const Fill fill = options.padding ? Fill::best : options.fill;
  if (const auto pressed = segmented(ui, row, choices_of(ui, "fill.", fill_names, static_cast<std::size_t>(fill)))) {
    app.edit([&](State& state) {
      state.request.options.fill = static_cast<Fill>(*pressed);
      if (state.request.options.fill == Fill::greedy) state.request.options.padding = false;
    });
  }
  if (checkbox(ui, padding_box, {"padding", padding, options.padding, ui.text("padding.hint")})) {
    app.edit([&](State& state) { state.request.options.padding = !options.padding; });
  }
}

}  // namespace loopnest
