// Lines of C, or of isl's text, coloured and broken to fit.
#include <array>
#include <string_view>

#include "ui/transform/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr Font type = font::small_code;
constexpr float pitch = 18;
constexpr float padding = 10;
constexpr std::size_t most_listed_lines = 150;
constexpr std::size_t hanging = 4;  // columns by which the rest of a broken line is set in
constexpr auto keywords = std::to_array<std::string_view>(
    {"for",    "if",    "else",   "int",   "long",     "float",    "double", "const", "define",     "undef",
     "ifndef", "endif", "domain", "child", "schedule", "sequence", "filter", "mark",  "permutable", "coincident"});

struct Row {
  std::size_t indent = 0;
  std::string_view text;
  bool comment = false;  // it starts within one
};

// Where to end a row of at most `room` bytes: before a comment, after a clause, after a word, or between characters.
std::size_t break_in(std::string_view text, std::size_t room) {
  if (text.size() <= room) return text.size();
  if (const std::size_t comment = text.find(" //"); comment <= room) return comment;
  for (const std::string_view end : {"; ", ", ", " "}) {
    const std::size_t at = text.substr(0, room + 1).rfind(end);
    if (at != std::string_view::npos && at > room / 3) return at + end.size() - 1;
  }
  while (room > 1 && continues_character(text[room])) --room;
  return room;
}

void add_rows(std::vector<Row>& rows, std::string_view line, std::size_t columns) {
  const std::size_t indent = std::min(line.find_first_not_of(' '), columns / 2);
  Row row{indent};
  line = trimmed(line);
  do {
    row.text = line.substr(0, break_in(line, columns - row.indent));
    rows.push_back(row);
    line = trimmed(line.substr(row.text.size()));
    row.comment =
        row.comment || row.text.find("//") != std::string_view::npos || row.text.find("/*") != std::string_view::npos;
    row.indent = indent + hanging;
  } while (!line.empty());
}

void draw_row(Ui& ui, Point at, const Row& row, const std::vector<std::string>& lit) {
  for (std::string_view rest = row.text; !rest.empty();) {
    const bool comment = row.comment || rest.starts_with("//") || rest.starts_with("/*");
    const bool word = is_word_character(rest.front());
    std::size_t length = comment ? rest.size() : 1;
    while (length < rest.size() && is_word_character(rest[length]) == word && rest[length] != '/') ++length;
    const std::string token(rest.substr(0, length));
    rest.remove_prefix(length);
    Colour ink = word ? ui.theme.ink : ui.theme.muted;
    if (comment) ink = ui.theme.good;
    if (contains(keywords, token)) ink = ui.theme.accent;
    if (contains(lit, token)) {
      ui.draw.fill({at.x - 1.5F, at.y - 8, text_width(token, type) + 3, 16}, faded(ui.theme.accent, 0.2F), 3);
    }
    at.x += ui.draw.text(at, token, type, ink);
  }
}

}  // namespace

void listing(Ui& ui, Column& column, const std::string& id, const std::string& text,
             const std::vector<std::string>& lit) {
  const float advance = text_width("0000000000", type) / 10;
  const auto columns = static_cast<std::size_t>(std::max(16.0F, (column.width - 2 * padding) / advance));
  const std::vector<std::string_view> lines =
      split(std::string_view(text).substr(0, text.find_last_not_of('\n') + 1), '\n');
  std::vector<Row> rows;
  std::size_t drawn = 0;
  for (; drawn < lines.size() && rows.size() < most_listed_lines; ++drawn) add_rows(rows, lines[drawn], columns);
  const bool cut = drawn < lines.size();

  const float height = pitch * static_cast<float>(rows.size()) + 2 * padding;
  const Box box = cut ? column.take(height, 4) : column.take_rest(height);
  ui.draw.fill(box, ui.theme.well, 8);
  ui.record({.id = id, .value = text, .box = box});
  float y = box.y + padding + pitch / 2;
  for (const Row& row : rows) {
    draw_row(ui, {box.x + padding + advance * static_cast<float>(row.indent), y}, row, lit);
    y += pitch;
  }
  if (cut)
    paragraph(ui, column, id + ".more",
              ui.text("transform.more", {{"lines", static_cast<Count>(lines.size() - drawn)}}));
}

}  // namespace loopnest::inline ui
