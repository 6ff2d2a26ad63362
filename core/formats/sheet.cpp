#include "formats/sheet.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "formats/csv.hpp"

namespace loopnest::inline formats {
namespace {

struct Collector {
  std::optional<SheetRow> finished;
  SheetRow row;
  Count line = 1;  // the one being read
  std::size_t most_cells = 0;
};

void add_cell(void* cell, std::size_t size, void* data) {
  const std::string_view content = size == 0 ? "" : std::string_view(static_cast<const char*>(cell), size);
  Collector& collector = *static_cast<Collector*>(data);
  if (collector.row.cells.size() < collector.most_cells) {
    collector.row.cells.emplace_back(content);
  } else if (!content.empty()) {
    collector.row.cut_short = true;
  }
}

void end_row(int /*terminator*/, void* data) {
  auto& [finished, row, line, most_cells] = *static_cast<Collector*>(data);
  while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  if (!row.cells.empty()) finished = std::move(row);
  row = {.line = line + 1};
}

// With its ending: LF, CRLF or CR.
std::string_view first_line(std::string_view text) {
  const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
  return text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
}

// Drops the leading lines that hold no text, and gives their number.
Count skip_empty_lines(std::string_view& text, char separator) {
  Count lines = 0;
  std::size_t start = 0;
  char last = 0;
  for (std::size_t at = 0; at < text.size(); last = text[at++]) {
    if (text[at] == ' ' || text[at] == separator) continue;
    if (text[at] != '\n' && text[at] != '\r') break;
    if (text[at] != '\n' || last != '\r') ++lines;
    start = at + 1;
  }
  text.remove_prefix(start);
  return lines;
}

}  // namespace

std::optional<Count> read_sheet(std::string_view text, char separator, std::size_t most_cells,
                                const std::function<bool(SheetRow)>& take) {
  text = without_byte_order_mark(text);
  Collector collector{.most_cells = most_cells};
  // Not from the library's callbacks, which an exception must not cross.
  const auto hand_over = [&] {
    std::optional<SheetRow> row = std::exchange(collector.finished, std::nullopt);
    return !row || take(std::move(*row));
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> buffer_owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  // A line at a time, because the library does not count them.
  for (; !text.empty(); ++collector.line) {
    const bool between_rows = collector.row.line == collector.line;
    if (between_rows) collector.row.line = collector.line += skip_empty_lines(text, separator);
    const std::string_view line = first_line(text);
    csv_parse(&parser, line.data(), line.size(), add_cell, end_row, &collector);
    text.remove_prefix(line.size());
    if (!hand_over()) return std::nullopt;
  }
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  if (csv_fini(&parser, add_cell, end_row, &collector) != 0) return collector.row.line;
  hand_over();
  return std::nullopt;
}

}  // namespace loopnest::inline formats
