#include "ui/parts/form.hpp"

#include "app/explore/machine_edits.hpp"

namespace loopnest::inline ui {

Form::Form(Ui& ui, Column& column, std::size_t fields, float least_width)
    : ui_(ui), column_(column), per_row_(even_row(fields, column.width, least_width, control_gap)) {}

Box Form::next(const std::string& caption) {
  constexpr float caption_height = 19;
  if (taken_ % per_row_ == 0) row_ = column_.take(caption_height + control_height, control_gap);
  Box box = cell(row_, taken_++ % per_row_, per_row_, control_gap);
  ui_.draw.text(cut_top(box, caption_height), caption, fitted(font::small, caption, box.width), ui_.theme.muted);
  return box;
}

void Form::machine_field(App& app, const std::string& id, std::string value, const std::string& otherwise,
                         const ChangeArch& change) {
  const std::string label = ui_.text(id);
  optional_field(ui_, next(label), {id, label, std::move(value), ui_.text(id + ".hint"), Align::left, Keypad::decimal},
                 otherwise, editing(app, [&](State& state, const std::string& text) {
                   change_arch(state, [&](Arch& arch) { change(arch, text, label); });
                 }));
}

void Form::machine_figure(App& app, const std::string& id, std::optional<double> Arch::* figure,
                          const std::string& otherwise) {
  machine_field(
      app, id, figure_text(app.state().request.arch.*figure), otherwise,
      [&](Arch& arch, const std::string& text, const std::string& label) { arch.*figure = parse_figure(text, label); });
}

}  // namespace loopnest::inline ui
