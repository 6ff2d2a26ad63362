// The C that goes in, and the C that comes out.
#include <variant>

#include "app/transform/steps.hpp"
#include "ui/transform/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float least_source_height = 84;
constexpr float most_source_height = 288;

constexpr double copied_seconds = 2;

Count line_of(const Message& error) {
  for (const auto& [name, value] : error.args) {
    if (name == "line" && std::holds_alternative<Count>(value)) return std::get<Count>(value);
  }
  return 0;
}

void copy_button(Ui& ui, Box aside, App& app, const TransformAnswer& answer) {
  const std::string id = "transform.copy";
  const bool copied = ui.seconds() < ui.recalled(id);
  if (copied) ui.request_frame();
  const Choice choice{.id = id,
                      .label = ui.text(copied ? "share.copied" : "share.copy"),
                      .hint = ui.text("transform.copy.hint"),
                      .disabled = !answer.current};
  if (!button(ui, cut_right(aside, button_width(ui.text("share.copied"))), choice)) return;
  app.host().copy_text(answer.last->result.program);
  ui.remember(id, static_cast<float>(ui.seconds() + copied_seconds));
}

}  // namespace

bool in_source(const Message& error) { return error.path.starts_with("source"); }

void transform_source_panel(Ui& ui, Column& column, App& app) {
  const std::string& source = app.state().transform.source;
  const std::optional<Message>& error = transform_answer(app).error;
  const bool wrong = error && in_source(*error);
  heading(ui, column, "transform.source");
  column.y -= 4;
  // The reason takes the note's place, with room for two lines, so that the text stays put while the reader types.
  const float below = column.y + (ui.locked ? 0 : 2 * line_height(font::small));
  if (wrong) {
    paragraph(ui, column, "transform.source.error", ui.text(*error), Tone::danger);
  } else if (!ui.locked) {
    say(ui, column, "transform.source.note");
  }
  column.y = std::max(column.y, below) + control_gap;

  const Gutter gutter{true, wrong ? line_of(*error) : 0, true};
  const Box box = column.take_rest(
      std::clamp(text_area_height(source, column.width, gutter), least_source_height, most_source_height));
  const Input input{"transform.source", ui.text("panel.transform.source"), source, ui.text("transform.source.hint")};
  ui.problem_controls([&] {
    if (const auto text = text_area(ui, box, input, gutter)) {
      app.edit([&](State& state) { state.transform.source = *text; });
    }
  });
}

void transform_code_panel(Ui& ui, Column& column, App& app) {
  const TransformAnswer& answer = transform_answer(app);
  copy_button(ui, heading(ui, column, "transform.code"), app, answer);
  const auto* const solved = shown(ui, column, app, answer, 200);
  if (solved == nullptr) return;
  if (!solved->result.legal() && !solved->result.steps.back().violation->reduction) {
    say(ui, column, "transform.code.wrong", {}, Tone::warning);
    column.y += 6;
  }
  listing(ui, column, "transform.code", solved->result.code,
          selected_loops(app.state().view.transform, solved->result));
}

}  // namespace loopnest::inline ui
