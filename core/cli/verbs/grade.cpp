// `loopnest grade`: a problem and a CSV of answers in, a table of marks out.
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "api/local_input.hpp"
#include "api/saved_state.hpp"
#include "base/message.hpp"
#include "cli/files.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/tables/report.hpp"
#include "cli/verbs.hpp"
#include "formats/csv.hpp"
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
  const auto plain = [](const std::string& cell) { return lower(trimmed(ascii_punctuation(cell))); };
  for (const std::string_view heading : headings) {
    if (const std::size_t column = index_of(row, heading, plain); column < row.size()) return column;
  }
  return std::nullopt;
}

bool is_fence(const Row& row) {
  return row.size() == 1 && (row.front().starts_with("```") || row.front().starts_with("~~~"));
}

// Takes a file's rows in order, and adds the answers in them to a request.
class AnswerTable {
 public:
  AnswerTable(std::string file, char separator, GradeRequest& request)
      : request_(request), file_(std::move(file)), separator_(separator) {}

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
    if (request_.names.size() == max_graded) {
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
    request_.names.push_back(row[name_]);
    request_.mappings.push_back(joined({first, end}, std::string{separator_, ' '}));
  }

  GradeRequest& request_;
  std::string file_;
  char separator_;
  std::size_t rows_above_ = 0;
  bool in_fence_ = false;
  bool header_in_fence_ = false;
  Row header_;
  std::size_t mapping_ = 0;
  std::size_t name_ = 0;
};

// The header row is the first that has a column "mapping" (or answer, 映射, 答案). Throws Error if there is none,
// and at the first answer past the limit.
void read_answers(std::string_view csv, const std::string& file, GradeRequest& request) {
  for (const char separator : cell_separators) {
    AnswerTable table(file, separator, request);
    const std::optional<Count> open_quote =
        read_sheet(csv, separator, most_columns, [&](SheetRow row) { return table.take(std::move(row)); });
    if (!table.has_header()) continue;
    if (open_quote) refuse_open_quote({file, *open_quote});
    return;
  }
  fail("csv_no_header",
       "{file} has no header row; start it with name,mapping (a semicolon or a tab may stand for the comma)",
       {{"file", file}});
}

SearchRequest read_problem(const std::string& link_or_path, StateReader read_state) {
  const auto decode = [](const Json& request) { return decode_search_request(Field(request)); };
  if (names_link(link_or_path)) return decode(whole_request(parse_json(link_state(link_or_path)), read_state));
  return naming_source(file_name(link_or_path) + " (the problem, which comes before the answers)",
                       [&] { return decode(first_request(read_text(link_or_path), read_state)); });
}

std::string remark(const Grade& grade) {
  if (grade.legal()) return grade.score->ratio == 1 ? "" : grade.score->cause.text;
  return joined(mapped(grade.problems, &Message::text), ". ");
}

void print_marks(const GradeResult& result, const GradeRequest& request) {
  const SearchRequest& problem = request.problem;
  std::cout << problem_heading(problem.workload, problem.arch, problem.options);
  const Evaluation& best = result.search.best;
  std::cout << "\nThe best takes " << decimal(best.pj_per_mac) << " pJ/MAC and " << grouped(best.cycles) << " cycles ("
            << proof_text(result.search, problem.options.objective) << ")\n\n";
  const Distribution& all = result.search.distribution->mappings;
  Table table{{left("Name"), left("Legal"), "Rank", "÷ best", "pJ/MAC", "Cheaper mappings", left("Remark")}};
  for (std::size_t i = 0; i < result.grades.size(); ++i) {
    const Grade& grade = result.grades[i];
    table.rows.push_back({request.names[i], grade.legal() ? "yes" : "no"});
    if (const auto& score = grade.score; grade.legal()) {
      table.add({grouped(*grade.rank), times(score->ratio), decimal(score->pj_per_mac),
                 (all.exact ? "" : "about ") + exact_or_rough(score->cheaper)});
    }
    table.end_row(remark(grade));
  }
  std::cout << table;
}

DataTable marks_data(const GradeResult& result, const GradeRequest& request) {
  DataTable table{"name", "legal", "rank", "ratio", "pj_per_mac", "cycles", "cheaper", "remark"};
  for (std::size_t i = 0; i < result.grades.size(); ++i) {
    const Grade& grade = result.grades[i];
    table.row(request.names[i], grade.legal());
    if (const auto& score = grade.score; grade.legal())
      table.add(*grade.rank, score->ratio, score->pj_per_mac, score->cycles, score->cheaper);
    table.skip_to("remark").add(remark(grade));
  }
  return table;
}

}  // namespace

void grade_verb(const Flags& flags) {
  GradeRequest request{.problem = read_problem(flags.problem, flags.read_state)};
  read_answers(read_text(flags.answers), file_name(flags.answers), request);
  const GradeResult result = solve<GradeJob>(request);
  if (flags.json) {
    print_json(encode(result, request));
  } else if (flags.csv) {
    print_csv(marks_data(result, request));
  } else {
    print_marks(result, request);
  }
  if (const auto flaw = homework_flaw(request.problem, result.search)) print_notes(std::cerr, {*flaw});
}

}  // namespace loopnest::inline cli
