// The selector's choices one at a time, each with its principle.
#include "ui/npu/vector_panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float gutter = 34;
constexpr float least_height = 300;

void go_to(App& app, const VectorScene& scene, std::size_t step) {
  app.edit([&](State& state) {
    state.view.npu.vector_step = static_cast<Count>(step + 1);
    if (step + 1 == scene.result.steps.size()) state.view.npu.vector_step.reset();
  });
}

void transport(Ui& ui, Box row, App& app, const VectorScene& scene) {
  const std::size_t count = scene.result.steps.size();
  const bool last = scene.step + 1 == count;
  if (arrow_button(ui, cut_left(row, 32, 4), named_choice(ui, "vector.back"), -1) && scene.step > 0)
    go_to(app, scene, scene.step - 1);
  const Choice next{.id = "vector.next", .label = ui.text(last ? "vector.start" : "vector.next"), .repeats = !last};
  if (primary_button(ui, cut_left(row, 124, 4), next)) go_to(app, scene, last ? 0 : scene.step + 1);
  if (arrow_button(ui, cut_left(row, 32, 10), named_choice(ui, "vector.end"), 1, true)) go_to(app, scene, count - 1);
  const std::string place =
      ui.text("vector.place", {{"step", static_cast<Count>(scene.step + 1)}, {"count", static_cast<Count>(count)}});
  ui.draw.text(row, place, font::small, ui.theme.muted, Align::right);
  ui.record({.id = "vector.place",
             .role = Role::status,
             .label = place,
             .value = ui.text(scene.result.steps[scene.step].message),
             .box = row});
}

// A step that is still to come shows only what it is about.
std::string teaser(const Ui& ui, AxisPrinciple principle) {
  if (principle >= AxisPrinciple::tile_low) return ui.text("vector.coming.tile");
  if (principle >= AxisPrinciple::split_outer) return ui.text("vector.coming.split");
  return ui.text("vector.coming.low");
}

void step_row(Ui& ui, Column& column, App& app, const VectorScene& scene, std::size_t index) {
  const AxisStep& step = scene.result.steps[index];
  const bool current = index == scene.step;
  const bool coming = index > scene.step;
  const std::string choice = coming ? teaser(ui, step.principle) : ui.text(step.message);
  const std::string principle = coming ? "" : ui.text(principle_message(step.principle));
  const float width = column.width - gutter - 4;
  const std::vector<std::string_view> lines = wrap(choice, font::body, width);
  const std::vector<std::string_view> reasons =
      current ? wrap(principle, font::small, width) : std::vector<std::string_view>{};
  const Box box = column.take(10 + line_height(font::body) * static_cast<float>(lines.size()) +
                              line_height(font::small) * static_cast<float>(reasons.size()) + (current ? 3.0F : 0.0F));
  const std::string number = std::to_string(index + 1);
  const Response response = operate(ui, box, Role::option, {"vector.step." + number, choice, current, principle});
  if (response.pressed) go_to(app, scene, index);
  if (response.hovered && !ui.touch() && !current && !coming) ui.explain({}, principle);
  if (current || response.hovered)
    ui.draw.fill(inset(box, -4, 0), current ? ui.theme.accent_wash : ui.theme.well, control_radius);

  const Point mark{box.x + 13, box.y + 5 + line_height(font::body) / 2};
  if (coming) ui.draw.ring(mark, 10, ui.theme.border);
  if (!coming) ui.draw.dot(mark, 10, current ? ui.theme.accent : ui.theme.rule);
  ui.draw.text(mark, number, font::small_strong, current ? ui.theme.on_accent : ui.theme.muted, Align::centre);
  Column inside{box.x + gutter, box.y + 5, width};
  write_lines(ui, inside, lines, font::body, coming ? ui.theme.muted : ui.theme.ink);
  inside.y += 2;
  write_lines(ui, inside, reasons, font::small, ui.theme.accent);
}

}  // namespace

void vector_steps_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "vector.steps");
  const VectorScene scene(app.state());
  transport(ui, column.take(control_height, 10), app, scene);
  const float top = column.y;
  for (std::size_t step = 0; step < scene.result.steps.size(); ++step) step_row(ui, column, app, scene, step);
  column.y = std::max(column.y, top + least_height);
}

}  // namespace loopnest::inline ui
