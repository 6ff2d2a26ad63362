
#include "ui/lessons/lessons.hpp"

namespace loopnest::inline ui {
namespace {

// Unwrapped, so that indentation stays.
void code_block(Ui& ui, Column& column, const std::string& id, const std::vector<std::string>& lines) {
  const float height = line_height(font::code);
  const Box box = column.take(height * static_cast<float>(lines.size()) + 16);
  ui.draw.fill(box, ui.theme.well, control_radius);
  Box rest = inset(box, 10, 8);
  const auto fits = [&](const std::string& line) { return text_width(line, font::code) <= rest.width; };
  const Font code_font = std::ranges::all_of(lines, fits) ? font::code : font::small_code;
  for (const std::string& line : lines) ui.draw.text(cut_top(rest, height), line, code_font, ui.theme.ink);
  ui.record({.id = id, .value = joined(lines, "\n"), .box = box});
}

}  // namespace

void prose(Ui& ui, Column& column, const std::string& id, const std::string& text) {
  std::vector<std::string_view> lines = split(text, '\n');
  std::erase(lines, "");
  int number = 0;
  for (auto line = lines.begin(); line != lines.end(); column.y += 10) {
    const std::string part_id = id + "." + std::to_string(++number);
    std::vector<std::string> code;
    for (; line != lines.end() && is_code(*line); ++line) code.emplace_back(line->substr(1, line->size() - 2));
    if (code.empty()) {
      paragraph(ui, column, part_id, std::string(*line++), Tone::plain, prose_font);
    } else {
      code_block(ui, column, part_id, code);
    }
  }
}

void file_problem(Ui& ui, Column& column, const std::string& id, const std::string& path, const Message& error) {
  const MessageArgs args{{"file", path}, {"field", error.path}, {"reason", ui.text(error)}};
  banner(ui, column, "lesson.error." + id, ui.text(error.path.empty() ? "lessons.bad_file" : "lessons.bad_field", args),
         Tone::danger);
}

void verdict_mark(Ui& ui, Point at, bool good) {
  ui.draw.dot(at, 9, good ? ui.theme.good : ui.theme.danger);
  if (good) {
    ui.draw.line({{at.x - 4, at.y}, {at.x - 1, at.y + 3}, {at.x + 4, at.y - 3}}, ui.theme.card, 1.8F);
    return;
  }
  for (const float side : {-3.2F, 3.2F})
    ui.draw.line({{at.x - side, at.y - 3.2F}, {at.x + side, at.y + 3.2F}}, ui.theme.card, 1.8F);
}

}  // namespace loopnest::inline ui
