#include "cli/verbs/submissions.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "base/message.hpp"
#include "base/names.hpp"
#include "formats/reading.hpp"
#include "formats/sheet.hpp"
#include "study/grade.hpp"

namespace loopnest::inline cli {
namespace {

using Row = std::vector<std::string>;

constexpr std::size_t most_columns = 1000;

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

bool is_fence(const Row& row) {
  return row.size() == 1 && (row.front().starts_with("```") || row.front().starts_with("~~~"));
}

// Takes a file's rows in order.
class AnswerTable {
 public:
  AnswerTable(std::string file, char separator) : file_(std::move(file)), separator_(separator) {}

  // False once a header is past hoping for.
  bool take(SheetRow row) {
    if (is_fence(row.cells)) {
      in_fence_ = !in_fence_;
    } else if (!has_header()) {
      if (row.cells.size() > 1 && column_headed(row.cells, mapping_headings)) take_header(std::move(row.cells));
    } else if (row.cells != header_ && (in_fence_ || !header_in_fence_)) {  // around a Markdown fence is prose
      take_answer(std::move(row));
    }
    return has_header() || ++rows_above_ <= max_graded;
  }

  [[nodiscard]] bool has_header() const { return !header_.empty(); }
  std::vector<Submission> submissions() && { return std::move(submissions_); }

 private:
  void take_header(Row header) {
    header_ = std::move(header);
    header_in_fence_ = in_fence_;
    mapping_ = *column_headed(header_, mapping_headings);
    name_ = column_headed(header_, name_headings).value_or(mapping_ == 0 ? 1 : 0);
  }

  void take_answer(SheetRow entry) {
    Row& row = entry.cells;
    const FileLine where{file_, entry.line};
    if (submissions_.size() == max_graded) {
      fail("csv_too_many_answers", "{file}, line {line}: there are more than {max} answers to grade; split the file",
           where.with({{"max", Count{max_graded}}}));
    }
    if (entry.cut_short) {
      fail("csv_too_many_columns", "{file}, line {line}: the row has more than {max} cells, which is the limit",
           where.with({{"max", Count{most_columns}}}));
    }
    // A mapping typed without quotes falls apart at its own commas or semicolons. As the last column it can be mended.
    const bool mapping_last = mapping_ + 1 == header_.size();
    if (row.size() > header_.size() && !mapping_last) {
      fail("csv_row_too_long", "{file}, line {line}: the row has more cells than the header; put its mapping in quotes",
           where.with());
    }
    row.resize(std::max(row.size(), header_.size()));
    const auto first = row.begin() + static_cast<std::ptrdiff_t>(mapping_);
    const auto end = mapping_last ? row.end() : first + 1;
    submissions_.push_back({row[name_], joined({first, end}, std::string{separator_, ' '})});
  }

  std::string file_;
  char separator_;
  std::size_t rows_above_ = 0;
  bool in_fence_ = false;
  bool header_in_fence_ = false;
  Row header_;
  std::size_t mapping_ = 0;
  std::size_t name_ = 0;
  std::vector<Submission> submissions_;
};

}  // namespace

std::vector<Submission> read_submissions(std::string_view csv, const std::string& file) {
  for (const char separator : cell_separators) {
    AnswerTable table(file, separator);
    const std::optional<Count> open_quote =
        read_sheet(csv, separator, most_columns, [&](SheetRow row) { return table.take(std::move(row)); });
    if (!table.has_header()) continue;
    if (open_quote) refuse_open_quote({file, *open_quote});
    return std::move(table).submissions();
  }
  fail("csv_no_header",
       "{file} has no header row; start it with name,mapping (a semicolon or a tab may stand for the comma)",
       {{"file", file}});
}

}  // namespace loopnest::inline cli
