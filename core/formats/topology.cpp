#include "formats/topology.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "formats/cells.hpp"
#include "model/names.hpp"

namespace loopnest {
namespace {

constexpr std::array<std::string_view, 3> gemm_columns{"M", "N", "K"};
constexpr std::array<std::string_view, 7> conv_columns{"IFMAP Height", "IFMAP Width", "Filter Height", "Filter Width",
                                                       "Channels",     "Num Filter",  "Strides"};
constexpr std::size_t most_rows = 3 * max_layers;  // with room for titles between them
constexpr std::size_t most_cells = 64;

// "ifmapheight" for "IFMAP_Height (px)", and "channel" for "Channels".
std::string heading_key(std::string_view heading) {
  std::string key = lower(heading.substr(0, heading.find('(')));
  std::erase_if(key, [](char c) { return !is_letter(c); });
  if (key.ends_with('s')) key.pop_back();
  return key;
}

// The column that a heading names, counted from the name's.
std::optional<std::size_t> column_named(std::string_view heading, std::span<const std::string_view> columns) {
  const auto found = std::ranges::find(columns, heading_key(heading), heading_key);
  if (found == columns.end()) return std::nullopt;
  return 1 + static_cast<std::size_t>(found - columns.begin());
}

std::size_t headings_among(const SheetRow& row, std::span<const std::string_view> columns) {
  return static_cast<std::size_t>(std::ranges::count_if(
      row.cells, [&](const std::string& cell) { return column_named(cell, columns).has_value(); }));
}

bool known_header(const SheetRow& row) {
  return numbers_in(row) == 0 && headings_among(row, gemm_columns) + headings_among(row, conv_columns) >= 3;
}

bool holds_sizes(const SheetRow& row) { return numbers_in(row) >= gemm_columns.size(); }

// Cells from the second on, up to the first that fails the test.
std::size_t run_of(const SheetRow& row, bool (*test)(std::string_view)) {
  return static_cast<std::size_t>(std::find_if_not(row.cells.begin() + 1, row.cells.end(), test) - row.cells.begin()) -
         1;
}

bool is_heading(std::string_view cell) { return !cell.empty() && !looks_numeric(cell); }

// Drops the empty columns to the left of a table.
void drop_margin(std::vector<SheetRow>& rows) {
  std::size_t margin = most_cells;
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
  sheet.open_quote = read_sheet(text, separator, most_cells, [&](SheetRow row) {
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
  const auto last_sizes = std::ranges::find_if(whole.rows.rbegin(), whole.rows.rend(), holds_sizes).base();
  bool has_sizes = false;
  for (auto row = whole.rows.begin(); row != whole.rows.end(); ++row) {
    if (has_sizes && row < last_sizes && known_header(*row)) {
      tables.push_back({.separator = whole.separator});
      has_sizes = false;
    }
    has_sizes = has_sizes || holds_sizes(*row);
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
      if (run_of(*row, is_heading) >= gemm_columns.size()) header = row;
    }
  }
  if (header != rows.end()) {
    table.header = *header;
    first = header + 1;
  }
  table.first = static_cast<std::size_t>(first - rows.begin());
}

bool is_gemm(const Topology& table) {
  if (table.header && known_header(*table.header)) return headings_among(*table.header, conv_columns) < 2;
  const auto sizes =
      std::find_if(table.rows.begin() + static_cast<std::ptrdiff_t>(table.first), table.rows.end(), holds_sizes);
  return run_of(*sizes, looks_numeric) <= gemm_columns.size() + 1 && numbers_in(*sizes) < conv_columns.size() - 1;
}

// With an index before the name, or with no name, all the headings are in order and away from their places.
void align_columns(Topology& table, const SourceFile& file, Reading& reading) {
  if (!table.header || !known_header(*table.header)) return;
  std::set<std::ptrdiff_t> offsets;
  for (std::size_t at = 0; at < table.header->cells.size(); ++at) {
    if (const auto place = column_named(table.header->cells[at], table.columns())) {
      offsets.insert(static_cast<std::ptrdiff_t>(at) - static_cast<std::ptrdiff_t>(*place));
    }
  }
  if (offsets.size() != 1 || offsets.contains(0)) return;
  const std::ptrdiff_t offset = *offsets.begin();
  if (offset < -1) return;
  for (SheetRow& row : std::span(table.rows).subspan(table.first - 1)) {
    if (offset < 0) row.cells.emplace(row.cells.begin());
    if (offset > 0 && std::ssize(row.cells) > offset) row.cells.erase(row.cells.begin(), row.cells.begin() + offset);
  }
  table.header = table.rows[table.first - 1];
  reading.warn(message("columns_shifted",
                       "{file}, line {line}: going by the header, the sizes start in column {column}",
                       FileLine{file.name, table.header->line}.with({{"column", Count{2 + offset}}})));
}

void check_header(Topology& table, const SourceFile& file, Reading& reading) {
  const auto columns = table.columns();
  if (!table.header || !known_header(*table.header)) {
    reading.warn(message("columns_assumed",
                         "{file} has no header in the usual words; after the name, its columns are read as {columns}",
                         {{"file", file.name}, {"columns", joined({columns.begin(), columns.end()})}}));
  }
  if (!table.header) return;
  const std::vector<std::string>& headings = table.header->cells;
  for (std::size_t at = 1; at < headings.size(); ++at) {
    if (at > columns.size()) {
      if (!table.batch_column && heading_key(headings[at]).starts_with("batch")) table.batch_column = at;
    } else if (column_named(headings[at], columns).value_or(at) != at) {
      reading.warn(message("heading_overruled",
                           "{file}, line {line}: column {column} is headed \"{heading}\", but columns go by position, "
                           "so it is read as {meaning}",
                           FileLine{file.name, table.header->line}.with({{"column", static_cast<Count>(at + 1)},
                                                                         {"heading", excerpt(headings[at])},
                                                                         {"meaning", std::string(columns[at - 1])}})));
    }
  }
}

}  // namespace

std::span<const std::string_view> Topology::columns() const {
  if (gemm) return gemm_columns;
  return conv_columns;
}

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
    align_columns(table, file, reading);
    check_header(table, file, reading);
  }
  return tables;
}

}  // namespace loopnest
