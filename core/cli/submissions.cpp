#include "cli/submissions.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "formats/sheet.hpp"
#include "model/message.hpp"
#include "model/names.hpp"

namespace loopnest {
namespace {

using Row = std::vector<std::string>;

// Most fitting first.
constexpr std::array<std::string_view, 5> mapping_headings{"mapping", "mappings", "映射", "answer", "答案"};
constexpr std::array<std::string_view, 7> name_headings{"name", "姓名", "student", "学生", "id", "学号", "email"};

std::optional<std::size_t> column_headed(const Row& row, std::span<const std::string_view> headings) {
  for (const std::string_view heading : headings) {
    const auto found = std::ranges::find(
        row, heading, [](const std::string& cell) { return lower(trimmed(ascii_punctuation(cell))); });
    if (found != row.end()) return static_cast<std::size_t>(found - row.begin());
  }
  return std::nullopt;
}

std::vector<Submission> below_header(std::span<const SheetRow> rows, char separator, const std::string& file) {
  const Row& header = rows.front().cells;
  const std::size_t mapping = *column_headed(header, mapping_headings);
  const std::size_t name = column_headed(header, name_headings).value_or(mapping == 0 ? 1 : 0);
  std::vector<Submission> submissions;
  for (const SheetRow& entry : rows.subspan(1)) {
    Row row = entry.cells;
    if (row == header) continue;
    // A mapping typed without quotes falls apart at its own commas or semicolons. As the last column it can be mended.
    if (row.size() > header.size() && mapping + 1 < header.size()) {
      fail("csv_row_too_long",
           "{file}: the row that starts \"{text}\" has more cells than the header; put its mapping in quotes",
           {{"file", file}, {"text", excerpt(row.front())}});
    }
    row.resize(std::max(row.size(), header.size()));
    const auto first = row.begin() + static_cast<std::ptrdiff_t>(mapping);
    const auto end = mapping + 1 == header.size() ? row.end() : first + 1;
    submissions.push_back({row[name], joined({first, end}, std::string{separator, ' '})});
  }
  return submissions;
}

}  // namespace

std::vector<Submission> read_submissions(std::string_view csv, const std::string& file) {
  for (const char separator : cell_separators) {
    const Sheet sheet = parse_sheet(csv, separator);
    const auto header = std::ranges::find_if(sheet.rows, [](const SheetRow& row) {
      return row.cells.size() > 1 && column_headed(row.cells, mapping_headings);
    });
    if (header == sheet.rows.end()) continue;
    if (sheet.open_quote) {
      fail("csv_quote_open", "{file}: a quote after the row of \"{text}\" is never closed; close it",
           {{"file", file}, {"text", excerpt(sheet.rows.back().cells.front())}});
    }
    return below_header({header, sheet.rows.end()}, separator, file);
  }
  fail("csv_no_header",
       "{file} has no header row; start it with name,mapping (a semicolon or a tab may stand for the comma)",
       {{"file", file}});
}

}  // namespace loopnest
