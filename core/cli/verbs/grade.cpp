// `loopnest grade`: a problem and a CSV of answers in, a table of marks out.
#include <iostream>

#include "api/link.hpp"
#include "api/local_input.hpp"
#include "api/saved_state.hpp"
#include "base/names.hpp"
#include "cli/figures.hpp"
#include "cli/files.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/tables/report.hpp"
#include "cli/tables/table.hpp"
#include "cli/verbs.hpp"
#include "cli/verbs/submissions.hpp"
#include "formats/csv.hpp"

namespace loopnest::inline cli {
namespace {

SearchRequest read_problem(const std::string& link_or_path, StateReader read_state) {
  const auto decode = [](const Json& request) { return decode_search_request(Field(request)); };
  if (names_link(link_or_path)) return decode(whole_request(parse_json(link_state(link_or_path)), read_state));
  return naming_source(file_name(link_or_path) + " (the problem, which comes before the answers)",
                       [&] { return decode(read_document(link_or_path, read_state)); });
}

std::string remark(const Grade& grade) {
  if (grade.legal()) return grade.score->ratio == 1 ? "" : grade.score->cause.text;
  std::vector<std::string> problems;
  problems.reserve(grade.problems.size());
  for (const Message& problem : grade.problems) problems.push_back(problem.text);
  return joined(problems, ". ");
}

void print_marks(const GradeResult& result, const GradeRequest& request) {
  const SearchRequest& problem = request.problem;
  std::cout << problem_heading(problem.workload, problem.arch);
  const Evaluation& best = result.search.best;
  std::cout << "\nThe best takes " << decimal(best.pj_per_mac) << " pJ/MAC and " << grouped(best.cycles) << " cycles ("
            << proof_text(result.search, problem.options.objective) << ")\n\n";
  const Distribution& all = result.search.distribution->mappings;
  Table table{{{"Name", Align::left},
               {"Legal", Align::left},
               {"Rank"},
               {"÷ best"},
               {"pJ/MAC"},
               {"Cheaper mappings"},
               {"Remark", Align::left}}};
  for (std::size_t i = 0; i < result.grades.size(); ++i) {
    const Grade& grade = result.grades[i];
    std::vector<std::string> row{request.names[i], "no", "", "", "", "", remark(grade)};
    if (grade.legal()) {
      const Score& score = *grade.score;
      const std::string cheaper = (all.exact ? "" : "about ") + exact_or_rough(score.cheaper);
      row = {row.front(), "yes",     grouped(*grade.rank), times(score.ratio), decimal(score.pj_per_mac),
             cheaper,     row.back()};
    }
    table.rows.push_back(std::move(row));
  }
  std::cout << table;
}

std::string marks_csv(const GradeResult& result, const GradeRequest& request) {
  std::vector<std::vector<CsvCell>> rows{
      {"name", "legal", "rank", "ratio", "pj_per_mac", "cycles", "cheaper", "remark"}};
  for (std::size_t i = 0; i < result.grades.size(); ++i) {
    const Grade& grade = result.grades[i];
    if (grade.legal()) {
      const auto& [pj_per_mac, cycles, ratio, cheaper, cause] = *grade.score;
      rows.push_back({request.names[i], "yes", *grade.rank, ratio, pj_per_mac, cycles, cheaper, remark(grade)});
    } else {
      rows.push_back({request.names[i], "no", "", "", "", "", "", remark(grade)});
    }
  }
  return csv_text(rows);
}

}  // namespace

void grade_verb(const Flags& flags) {
  GradeRequest request{.problem = read_problem(flags.problem, flags.read_state)};
  for (const auto& [name, mapping] : read_submissions(read_text(flags.answers), file_name(flags.answers))) {
    request.names.push_back(name);
    request.mappings.push_back(mapping);
  }
  const GradeResult result = solve<GradeJob>(request);
  if (flags.json) {
    print_json(encode(result, request));
  } else if (flags.csv) {
    std::cout << marks_csv(result, request);
  } else {
    print_marks(result, request);
  }
  if (const auto flaw = homework_flaw(request.problem, result.search)) print_notes(std::cerr, {*flaw});
}

}  // namespace loopnest::inline cli
