// What is computed: an example, the statements, and their sizes.
#include "app/fusion/chain_edits.hpp"
#include "ui/fusion/panels.hpp"
#include "ui/parts/precision.hpp"

namespace loopnest::inline ui {
namespace {

void chain_list(Ui& ui, const Box& box, App& app) {
  const auto choices = mapped(chain_examples(), [&](const ChainExample& one) {
    return Choice{"fusion.example." + one.name, ui.text(one.title), one.recipe == app.state().fusion.recipe};
  });
  example_list(ui, box, app, "fusion.example", choices, [](State& state, std::size_t at) {
    state.fusion.recipe = chain_examples()[at].recipe;
    state.view.fusion.grow.clear();
  });
}

void statement_row(Ui& ui, Column& column, App& app, std::size_t step) {
  const std::vector<std::string>& statements = app.state().fusion.recipe.statements;
  const std::string id = "fusion.statement." + std::to_string(step + 1);
  const MessageArgs args{{"number", static_cast<Count>(step) + 1}};
  Box row = column.take(control_height, 4);
  ui.draw.text(cut_left(row, 10, 3), std::to_string(step + 1), font::small, ui.theme.muted);
  const Box remove = statements.size() > 2 ? cut_right(row, 20, 2) : Box{};
  text_field(ui, row,
             {id, ui.text("fusion.statement", args), statements[step],
              statements[step] + "\n" + ui.text("fusion.statement.hint")},
             editing(app, [&](State& state, const std::string& text) { set_chain_statement(state, step, text); }));
  if (statements.size() > 2 && sign_button(ui, remove, {id + ".remove", ui.text("fusion.remove", args)}, "×")) {
    app.edit([&](State& state) { remove_chain_statement(state, step); });
    ui.typing.refusals.clear();
  }
  field_errors(ui, column);
  // The notice above the results may be out of sight from here.
  const std::optional<Message>& error = ask_chain(app).error;
  if (error && error->path == item_path("chain.statements", step)) {
    paragraph(ui, column, id + ".problem", ui.text(*error), Tone::warning);
    column.y += 4;
  }
}

// One slider for these dimensions, which have the same size.
void chain_size_row(Ui& ui, Column& column, App& app, const std::vector<std::string>& names,
                    const ChainExample* example, float label_width) {
  const ChainRecipe& recipe = app.state().fusion.recipe;
  const std::string id = joined(names, "=");
  const Quantity size{
      .id = "fusion.size." + id,
      .label = joined(names, " = "),
      .value = recipe.dims[index_of(recipe.dims, names[0], &Dimension::name)].size,
      .stops = slider_stops(1, has_window(recipe) ? 2048 : 16384, true),
      .set = [&](State& state, Count value) { state.fusion.recipe = with_sizes(state.fusion.recipe, names, value); }};
  const bool known = example != nullptr && contains(example->recipe.dims, names[0], &Dimension::name);
  size_slider(ui, column, app, size, label_width, known ? ui.text("fusion.dim." + example->name + "." + id) : "");
}

}  // namespace

void chain_panel(Ui& ui, Column& column, App& app) {
  const FusionState& own = app.state().fusion;
  chain_list(ui, heading(ui, column, "fusion.chain"), app);
  for (std::size_t step = 0; step < own.recipe.statements.size(); ++step) statement_row(ui, column, app, step);
  Box row = column.take(24, control_gap);
  cut_left(row, 13);
  const Choice add = hinted_choice(ui, "fusion.add").disabled_if(own.recipe.statements.size() >= max_steps);
  if (left_button(ui, row, add)) app.edit(add_chain_statement);

  const std::vector<const ChainExample*> alike = examples_like(own.recipe);
  const ChainExample* const example = alike.empty() ? nullptr : alike.front();
  const float label_width =
      example != nullptr ? 92 : std::clamp(widest(own.recipe.dims, font::strong, &Dimension::name), 16.0F, 92.0F);
  // The slider for several stays while they differ, so that the rows below do not move under a drag.
  if (example != nullptr && example->growing.size() > 1)
    chain_size_row(ui, column, app, example->growing, example, label_width);
  for (const Dimension& dim : own.recipe.dims) chain_size_row(ui, column, app, {dim.name}, example, label_width);

  column.y += 2;
  ElementControls controls{"fusion.precision", any_gemm(), true,
                           [](State& state) -> Elements& { return state.fusion.elements; }};
  controls.workload.elements = own.elements;
  precision_row(ui, column, app, controls);
  column.y -= 4;
}

}  // namespace loopnest::inline ui
