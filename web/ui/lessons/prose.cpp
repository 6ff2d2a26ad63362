#include "model/names.hpp"
#include "ui/lessons/lessons.hpp"

namespace loopnest {
namespace {

void code_line(Ui& ui, Column& column, const std::string& id, const std::string& code) {
  Column inside{column.x + 12, column.y + 8, column.width - 24};
  const auto lines = static_cast<float>(wrap(code, font::code, inside.width).size());
  ui.draw.fill(column.take(lines * line_height(font::code) + 16), ui.theme().well, control_radius);
  paragraph(ui, inside, id, code, Tone::plain, font::code);
}

}  // namespace

void prose(Ui& ui, Column& column, const std::string& id, const std::string& text, Tone tone) {
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    if (line.empty()) continue;
    const std::string line_id = id + "." + std::to_string(++number);
    if (line.size() > 2 && line.starts_with('`') && line.ends_with('`')) {
      code_line(ui, column, line_id, std::string(line.substr(1, line.size() - 2)));
    } else {
      paragraph(ui, column, line_id, std::string(line), tone, prose_font);
    }
    column.y += 10;
  }
}

void file_problem(Ui& ui, Column& column, const std::string& id, const std::string& path, const Message& error) {
  const MessageArgs args{{"file", path}, {"field", error.path}, {"reason", ui.text(error)}};
  banner(ui, column, "lesson.error." + id, ui.text(error.path.empty() ? "lessons.bad_file" : "lessons.bad_field", args),
         Tone::danger);
}

void verdict_mark(Ui& ui, Point at, bool good) {
  const Theme& theme = ui.theme();
  ui.draw.dot(at, 9, good ? theme.good : theme.danger);
  if (good) {
    ui.draw.line({{at.x - 4, at.y}, {at.x - 1, at.y + 3}, {at.x + 4, at.y - 3}}, theme.card, 1.8F);
    return;
  }
  for (const float side : {-3.2F, 3.2F})
    ui.draw.line({{at.x - side, at.y - 3.2F}, {at.x + side, at.y + 3.2F}}, theme.card, 1.8F);
}

}  // namespace loopnest
