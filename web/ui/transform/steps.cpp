// Where the reader starts from, and the steps taken since, each with its verdict.

#include "app/transform/steps.hpp"
#include "transform/examples.hpp"
#include "ui/transform/panels.hpp"

namespace loopnest::inline ui {
namespace {

struct Standing {
  std::string word;
  std::string why;
  Colour colour;
};

Standing standing_of(const Ui& ui, App& app, std::size_t index) {
  if (const std::optional<RefusedStep> refused = refused_step(app); refused && index >= refused->step) {
    if (index > refused->step) return {ui.text("transform.step.skipped"), {}, ui.theme.muted};
    return {ui.text("transform.step.refused"), ui.text(refused->reason), ui.theme.danger};
  }
  // A verdict holds for as long as the source and the steps up to it stay the same.
  const TransformAnswer& answer = transform_answer(app);
  const TransformState& now = app.state().transform;
  const bool holds = answer.last && index < answer.last->result.steps.size() &&
                     answer.last->request.source == now.source &&
                     std::equal(now.steps.begin(), now.steps.begin() + static_cast<std::ptrdiff_t>(index) + 1,
                                answer.last->request.steps.begin());
  if (!holds) return {"…", {}, ui.theme.muted};
  const std::optional<Violation>& violation = answer.last->result.steps[index].violation;
  if (!violation) return {ui.text("transform.step.legal"), ui.text("transform.legal.why"), ui.theme.good};
  return {ui.text(violation->reduction ? "transform.step.reduction" : "transform.step.illegal"),
          violation_text(ui, *violation, answer.last->result),
          violation->reduction ? ui.theme.warning : ui.theme.danger};
}

void remove_button(Ui& ui, const Box& box, App& app, std::size_t index) {
  const auto number = static_cast<Count>(index + 1);
  const std::string label = ui.text("transform.step.remove", {{"step", number}});
  if (!sign_button(ui, box, {"transform.remove." + std::to_string(number), label}, "×")) return;
  app.edit([&](State& state) {
    std::vector<TransformStep>& steps = state.transform.steps;
    if (index < steps.size()) steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index));
  });
}

void step_row(Ui& ui, Box row, App& app, std::size_t index) {
  const std::string text = step_text(app.state().transform.steps[index]);
  const Standing standing = standing_of(ui, app, index);
  const std::string number = std::to_string(index + 1);
  const Box remove = middle(cut_right(row, 24, 2), 24);
  ui.record(
      {.id = "transform.step." + number, .label = text, .value = standing.word, .box = row, .hint = standing.why});
  if (ui.pointing(row)) ui.explain(text, standing.why.empty() ? standing.word : standing.why);
  ui.draw.text(cut_left(row, 20, 2), number, font::small, ui.theme.muted);
  cut_right(row, ui.draw.text(row, standing.word, font::small_strong, standing.colour, Align::right), 8);
  ui.draw.text(row, text, font::small_code, ui.theme.ink);
  remove_button(ui, remove, app, index);
}

}  // namespace

void transform_examples_panel(Ui& ui, Column& column, App& app) {
  const auto choices = mapped(nest_examples(), [&](const NestExample& example) {
    return hinted_choice(ui, "transform.example." + std::string(example.name),
                         example.source == app.state().transform.source);
  });
  const std::string title = ui.text("panel.transform.examples");
  const Box aside = heading(ui, column, "transform.examples", title);
  if (const auto pressed = select(ui, aside, "transform.example", title, choices, ui.text("transform.example.own"))) {
    const NestExample& example = nest_examples()[*pressed];
    app.edit([&](State& state) { open_nest(state, {std::string(example.source), {}}); });
  }
}

void transform_steps_panel(Ui& ui, Column& column, App& app) {
  const std::size_t count = app.state().transform.steps.size();
  Box aside = heading(ui, column, "transform.steps");
  if (count == 0) {
    say(ui, column, "transform.steps.none");
    return;
  }
  const auto cut_to = [&](const std::string& id, std::size_t kept) {
    if (!right_button(ui, aside, named_choice(ui, id), 4)) return;
    app.edit([&](State& state) { state.transform.steps.resize(kept); });
  };
  cut_to("transform.clear", 0);
  cut_to("transform.back", count - 1);
  for (std::size_t index = 0; index < count; ++index) step_row(ui, column.take(26), app, index);
  // Elsewhere a notice says this, but a lesson has none.
  const std::string why = standing_of(ui, app, count - 1).why;
  const TransformAnswer& answer = transform_answer(app);
  if (app.state().page == "lessons" && answer.current && (refused_step(app) || !answer.last->result.legal())) {
    column.y += 4;
    paragraph(ui, column, "transform.steps.why", why, Tone::danger);
  }
}

}  // namespace loopnest::inline ui
