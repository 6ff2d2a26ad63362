// Finds the tables in a SCALE-Sim topology: the separator, and each header and form.
#include <algorithm>
#include <optional>
#include <utility>

#include "base/names.hpp"
#include "formats/scalesim/scalesim.hpp"
#include "formats/sheet.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::size_t most_rows = 3 * max_layers;  // with room for titles between them
constexpr std::size_t max_row_cells = 64;

bool known_header(const SheetRow& row) {
  return numbers_in(row) == 0 && headings_among(row, true) + headings_among(row, false) >= 3;
}

bool holds_sizes(const SheetRow& row) { return numbers_in(row) >= size_headings(true).size(); }

// Cells from the second on, up to the first that fails the test.
std::size_t run_of(const SheetRow& row, bool (*test)(std::string_view)) {
  return static_cast<std::size_t>(std::find_if_not(row.cells.begin() + 1, row.cells.end(), test) - row.cells.begin()) -
         1;
}

bool is_heading(std::string_view cell) { return !cell.empty() && !looks_numeric(cell); }

// Drops the empty columns to the left of a table.
void drop_margin(std::vector<SheetRow>& rows) {
  std::size_t margin = max_row_cells;
  for (const SheetRow& row : rows) {
    const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
    if (looks_numeric(*first)) return;  // it may be a layer without a name
    margin = std::min(margin, static_cast<std::size_t>(first - row.cells.begin()));
  }
  for (SheetRow& row : rows)
    row.cells.erase(row.cells.begin(), row.cells.begin() + static_cast<std::ptrdiff_t>(margin));
}

struct Sheet {
  std::vector<SheetRow> rows;
  std::optional<Count> open_quote;
};

// Stops one row past the limit.
Sheet tidy_sheet(std::string_view text, char separator) {
  Sheet sheet;
  sheet.open_quote = read_sheet(text, separator, max_row_cells, [&](SheetRow row) {
    for (std::string& cell : row.cells) cell = std::string(unpadded(cell));
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) sheet.rows.push_back(std::move(row));
    return sheet.rows.size() <= most_rows;
  });
  drop_margin(sheet.rows);
  return sheet;
}

// The separator is the one that gives the most rows of a table.
std::optional<Topology> split_rows(const SourceFile& file) {
  Sheet best;
  Topology table;
  std::ptrdiff_t most = 0;
  const auto attempt = [&](std::string_view text, char separator) {
    Sheet sheet = tidy_sheet(text, separator);
    const auto count =
        std::ranges::count_if(sheet.rows, [](auto& row) { return holds_sizes(row) || known_header(row); });
    if (count <= most) return;
    most = count;
    best = std::move(sheet);
    table.separator = separator;
  };
  for (const char separator : cell_separators) attempt(file.text, separator);
  if (file.text.find("\uFF0C") != std::string::npos) attempt(ascii_punctuation(file.text), ',');
  if (most == 0) return std::nullopt;
  if (best.rows.size() > most_rows) check_layer_count(most_rows);
  if (best.open_quote) refuse_open_quote({file.name, *best.open_quote});
  table.rows = std::move(best.rows);
  return table;
}

std::vector<Topology> split_at_headers(Topology whole) {
  std::vector<Topology> tables{{.separator = whole.separator}};
  const auto has_numbers = [](const SheetRow& row) { return numbers_in(row) > 0; };
  const auto last_numbers = std::ranges::find_if(whole.rows.rbegin(), whole.rows.rend(), has_numbers).base();
  bool has_header = false;
  bool has_sizes = false;
  for (auto row = whole.rows.begin(); row != whole.rows.end(); ++row) {
    if (row < last_numbers && known_header(*row)) {
      if (std::exchange(has_sizes, false)) tables.push_back({.separator = whole.separator});
      has_header = true;
    }
    has_sizes = has_sizes || (has_header ? has_numbers(*row) : holds_sizes(*row));
    tables.back().rows.push_back(std::move(*row));
  }
  return tables;
}

// A header in the usual words, or else the last row of words above the sizes.
void find_header(Topology& table) {
  const std::vector<SheetRow>& rows = table.rows;
  auto header = std::ranges::find_if(rows, known_header);
  auto first = std::find_if(header == rows.end() ? rows.begin() : header, rows.end(), holds_sizes);
  if (header == rows.end()) {
    for (auto row = rows.begin(); row != first; ++row) {
      if (run_of(*row, is_heading) >= size_headings(true).size()) header = row;
    }
  }
  if (header != rows.end()) {
    table.header = *header;
    first = header + 1;
  }
  table.first = static_cast<std::size_t>(first - rows.begin());
}

bool is_gemm(const Topology& table) {
  if (!table.header.cells.empty() && known_header(table.header)) return headings_among(table.header, false) < 2;
  const auto sizes =
      std::find_if(table.rows.begin() + static_cast<std::ptrdiff_t>(table.first), table.rows.end(), holds_sizes);
  return run_of(*sizes, looks_numeric) <= size_headings(true).size() + 1 &&
         numbers_in(*sizes) < size_headings(false).size() - 1;
}

// SCALE-Sim's own files have such headings.
void forget_empty_columns(Topology& table, const SourceFile& file, Reading& reading) {
  for (std::optional<std::size_t>* column : {&table.columns.stride_width, &table.columns.batch, &table.columns.count}) {
    const auto filled = [&](const SheetRow& row) { return !cell_at(row.cells, *column).empty(); };
    if (!*column || std::ranges::any_of(std::span(table.rows).subspan(table.first), filled)) continue;
    reading.warn(message(
        "column_empty", "{file}, line {line}: \"{heading}\" has nothing under it, and is ignored",
        FileLine{file.name, table.header.line}.with({{"heading", excerpt(cell_at(table.header.cells, *column))}})));
    column->reset();
  }
}

}  // namespace

std::size_t numbers_in(const SheetRow& row) {
  return static_cast<std::size_t>(std::count_if(row.cells.begin() + 1, row.cells.end(), looks_numeric));
}

std::vector<Topology> find_topologies(const SourceFile& file, Reading& reading) {
  std::optional<Topology> whole = split_rows(file);
  if (!whole) return {};
  std::vector<Topology> tables = split_at_headers(std::move(*whole));
  for (Topology& table : tables) {
    find_header(table);
    table.gemm = is_gemm(table);
    table.columns = find_columns(table.header, table.gemm, file.name, reading);
    forget_empty_columns(table, file, reading);
  }
  return tables;
}

}  // namespace loopnest::inline formats
