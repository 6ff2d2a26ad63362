#include "formats/sheet.hpp"

#include <csv.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "base/names.hpp"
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

constexpr std::size_t longest_number = 32;
constexpr std::array<std::string_view, 7> spaces{" ", "\t", "\r", "\n", "\u00A0", "\u202F", "\u3000"};

// With the full-width digits and marks that a Chinese keyboard types as ASCII.
std::string ascii_number(std::string_view cell) {
  std::string text = ascii_punctuation(cell);
  constexpr std::string_view lead = "\xEF\xBC";  // of U+FF10 to U+FF19, whose last bytes are 0x90 to 0x99
  for (std::size_t at = text.find(lead); at < longest_number && at + 2 < text.size(); at = text.find(lead, at + 1)) {
    const auto digit = static_cast<char>(static_cast<unsigned char>(text[at + 2]) - 0x90 + '0');
    if (is_digit(digit)) text.replace(at, 3, 1, digit);
  }
  return text;
}

std::optional<Count> grouped_number(std::string_view text, std::string_view mark) {
  std::size_t at = text.find(mark);
  if (at == 0 || at > 3 || text.front() == '0') return std::nullopt;
  std::string digits(text.substr(0, at));
  for (; at < text.size(); at += mark.size() + 3) {
    if (!text.substr(at).starts_with(mark) || text.size() < at + mark.size() + 3) return std::nullopt;
    digits += text.substr(at + mark.size(), 3);
  }
  return whole_number(digits);
}

// Moves the decimal mark by the exponent; only zeros may be left behind it.
std::optional<Count> decimal_number(std::string_view text) {
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  std::string_view power = e < text.size() ? text.substr(e + 1) : "0";
  if (power.starts_with('+')) power.remove_prefix(1);
  const std::optional<Count> exponent = whole_number(power);
  if (!exponent || *exponent > 18) return std::nullopt;
  const std::size_t mark = std::min(text.find_first_of(".,"), e);
  std::string decimals(mark < e ? text.substr(mark + 1, e - mark - 1) : "");
  const auto shift = static_cast<std::size_t>(*exponent);
  if (mark == 0 || decimals.find_first_not_of('0', shift) != std::string::npos) return std::nullopt;
  decimals.resize(shift, '0');
  return whole_number(std::string(text.substr(0, mark)) + decimals);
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

std::string_view unpadded(std::string_view cell) {
  for (std::size_t before = 0; before != cell.size();) {
    before = cell.size();
    for (const std::string_view space : spaces) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

bool looks_numeric(std::string_view cell) {
  const std::string text = ascii_number(cell);
  return std::ranges::any_of(text, is_digit) && text.find_first_not_of("0123456789+-.,' eE") == std::string::npos &&
         !is_letter(text.front());
}

std::optional<Count> whole_cell(std::string_view cell, char separator) {
  const std::string text = ascii_number(cell);
  cell = text;
  if (cell.starts_with('+')) cell.remove_prefix(1);
  if (const std::optional<Count> plain = whole_number(cell)) return plain;
  for (const std::string_view mark : {" ", "\u202F", "'"}) {
    if (const std::optional<Count> grouped = grouped_number(cell, mark)) return grouped;
  }
  const std::optional<Count> decimal = decimal_number(cell);
  const std::optional<Count> by_commas = grouped_number(cell, ",");
  if (separator == ',') return by_commas ? by_commas : decimal;
  const std::optional<Count> grouped = by_commas ? by_commas : grouped_number(cell, ".");
  if (grouped && decimal) return std::nullopt;
  return grouped ? grouped : decimal;
}

}  // namespace loopnest::inline formats
