#include "cli/submissions.hpp"

#include <csv.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "formats/csv.hpp"
#include "model/message.hpp"
#include "model/names.hpp"

namespace loopnest {
namespace {

using Row = std::vector<std::string>;

// Most fitting first.
constexpr std::array<std::string_view, 5> mapping_headings{"mapping", "mappings", "映射", "answer", "答案"};
constexpr std::array<std::string_view, 7> name_headings{"name", "姓名", "student", "学生", "id", "学号", "email"};

struct Sheet {
  std::vector<Row> rows{Row{}};
  bool quote_left_open = false;
};

Sheet parse(std::string_view text, char separator) {
  const auto add_cell = [](void* cell, std::size_t size, void* sheet) {
    const std::string_view content = size == 0 ? "" : std::string_view(static_cast<const char*>(cell), size);
    static_cast<Sheet*>(sheet)->rows.back().emplace_back(content);
  };
  const auto end_row = [](int /*terminator*/, void* sheet) {
    std::vector<Row>& rows = static_cast<Sheet*>(sheet)->rows;
    while (!rows.back().empty() && rows.back().back().empty()) rows.back().pop_back();
    if (!rows.back().empty()) rows.emplace_back();
  };
  Sheet sheet;
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &sheet);
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  sheet.quote_left_open = csv_fini(&parser, add_cell, end_row, &sheet) != 0;
  csv_free(&parser);
  sheet.rows.pop_back();
  return sheet;
}

std::optional<std::size_t> column_headed(const Row& row, std::span<const std::string_view> headings) {
  for (const std::string_view heading : headings) {
    const auto found = std::ranges::find(
        row, heading, [](const std::string& cell) { return lower(trimmed(ascii_punctuation(cell))); });
    if (found != row.end()) return static_cast<std::size_t>(found - row.begin());
  }
  return std::nullopt;
}

std::vector<Submission> below_header(std::span<const Row> rows, char separator, const std::string& file) {
  const Row& header = rows.front();
  const std::size_t mapping = *column_headed(header, mapping_headings);
  const std::size_t name = column_headed(header, name_headings).value_or(mapping == 0 ? 1 : 0);
  std::vector<Submission> submissions;
  for (Row row : rows.subspan(1)) {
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
  if (csv.starts_with(byte_order_mark)) csv.remove_prefix(byte_order_mark.size());
  for (const char separator : {',', ';', '\t'}) {
    const Sheet sheet = parse(csv, separator);
    const auto header = std::ranges::find_if(
        sheet.rows, [](const Row& row) { return row.size() > 1 && column_headed(row, mapping_headings); });
    if (header == sheet.rows.end()) continue;
    if (sheet.quote_left_open) {
      fail("csv_quote_open", "{file}: a quote after the row of \"{text}\" is never closed; close it",
           {{"file", file}, {"text", excerpt(sheet.rows.back().front())}});
    }
    return below_header({header, sheet.rows.end()}, separator, file);
  }
  fail("csv_no_header",
       "{file} has no header row; start it with name,mapping (a semicolon or a tab may stand for the comma)",
       {{"file", file}});
}

}  // namespace loopnest
