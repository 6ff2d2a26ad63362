#include "ui/parts/figure_field.hpp"

#include "app/explore/machine_edits.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

void optional_field(Ui& ui, const Box& box, const Input& field, const std::string& otherwise, const Accept& accept) {
  text_field(ui, box, field, accept);
  if (field.value.empty() && ui.typing.field != field.id && !ui.typing.refusals.contains(field.id)) {
    ui.draw.text(inset(box, 7, 0), otherwise, font::small, ui.theme().muted);
  }
}

void bandwidth_field(Ui& ui, App& app, const Box& box, const std::string& id, LevelId level) {
  const Level& memory = app.state().request.arch.levels[level];
  const std::string label = ui.text("editor.bandwidth.label", {{"level", memory.name}});
  const Accept accept = editing(app, [&](State& state, const std::string& text) {
    change_level(state, level, [&](Level& changed) { changed.words_per_cycle = parse_figure(text, label); });
  });
  optional_field(
      ui, box,
      {id, label, figure_text(memory.words_per_cycle), ui.text("editor.bandwidth.hint"), Align::left, Keypad::decimal},
      ui.text("editor.no_limit"), accept);
}

}  // namespace loopnest::inline ui
