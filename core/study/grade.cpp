#include "study/grade.hpp"

#include <algorithm>
#include <cmath>

#include "base/names.hpp"
#include "search/rules.hpp"
#include "study/difference.hpp"

namespace loopnest::inline study {
namespace {

constexpr Count work_of_a_grade = 3'000;

GradeRequest checked_hand_in(GradeRequest request) {
  if (request.mappings.size() > max_graded) {
    fail("too_many_mappings", "There are more than {max} mappings to grade; split them", {{"max", Count{max_graded}}},
         "mappings");
  }
  if (!request.names.empty() && request.names.size() != request.mappings.size()) {
    fail("names_unmatched", "There are {names} names for {mappings} mappings; give one for each, or none",
         {{"names", Count{std::ssize(request.names)}}, {"mappings", Count{std::ssize(request.mappings)}}}, "names");
  }
  request.problem.options.distribution = true;
  return request;
}

}  // namespace

GradeJob::GradeJob(GradeRequest request) : request_(checked_hand_in(std::move(request))), search_(request_.problem) {}

Grade GradeJob::grade(const std::string& text, const SearchResult& found) const {
  const auto& [workload, arch, dataflow, options] = request_.problem;
  Grade grade;
  try {
    if (trimmed(text).empty()) fail("mapping_empty", "No mapping was handed in");
    const Evaluation own = evaluate(workload, arch, parse_mapping(text, workload, arch));
    grade.problems = own.problems;
    append(grade.problems, broken_rules(request_.problem, own.mapping));
    const double least = found.least;
    const double value = objective_value(own, options.objective);
    grade.score = {.pj_per_mac = own.pj_per_mac,
                   .cycles = own.cycles,
                   .ratio = std::abs(value - least) <= least * tie_tolerance ? 1 : value / std::max(least, 1e-100),
                   .cheaper = 0,
                   .cause = largest_cause(request_.problem, own, found.best)};
  } catch (const Error& error) {
    grade.problems = {error.detail()};
  }
  return grade;
}

void GradeJob::rank() {
  std::vector<double> ratios;
  std::vector<double> energies;
  for (const Grade& grade : grades_) {
    if (grade.legal()) ratios.push_back(grade.score->ratio);
    energies.push_back(grade.score ? grade.score->pj_per_mac : 0);
  }
  std::ranges::sort(ratios);
  const std::vector<double> cheaper = search_.mappings_below(energies);
  for (std::size_t i = 0; i < grades_.size(); ++i) {
    Grade& grade = grades_[i];
    if (grade.score) grade.score->cheaper = cheaper[i];
    if (!grade.legal()) continue;
    grade.rank = 1 + (std::ranges::lower_bound(ratios, grade.score->ratio * (1 - tie_tolerance)) - ratios.begin());
  }
}

bool GradeJob::advance(Count work) {
  searched_ = searched_ || search_.advance(work);
  if (!searched_ || done_) return done_;
  const SearchResult found = search_.result();
  for (; work > 0 && grades_.size() < request_.mappings.size(); work -= work_of_a_grade) {
    grades_.push_back(grade(request_.mappings[grades_.size()], found));
  }
  done_ = grades_.size() == request_.mappings.size();
  if (done_) rank();
  return done_;
}

double GradeJob::progress() const { return done_ ? 1 : 0.9 * search_.progress(); }

GradeResult GradeJob::result() const { return {search_.result(), done_ ? grades_ : std::vector<Grade>{}}; }

std::optional<Message> homework_flaw(const SearchRequest& problem, const SearchResult& found) {
  const Evaluation start = evaluate(problem.workload, problem.arch, starting_mapping(problem));
  const bool unbeaten = objective_value(start, problem.options.objective) <= found.least * (1 + tie_tolerance);
  if (!unbeaten || !start.fits || !broken_rules(problem, start.mapping).empty()) return std::nullopt;
  if (problem.options.objective == Objective::cycles) {
    return message("homework_untouched_fastest",
                   "No mapping that was found is faster than the one that students start from, so an untouched answer "
                   "ranks first. Choose another objective, limit a memory's bandwidth, or set the dataflow to any");
  }
  return message("homework_untouched_best",
                 "No mapping that was found beats the one that students start from, so an untouched answer ranks "
                 "first. Choose a larger workload, or larger memories");
}

Message largest_cause(const SearchRequest& problem, const Evaluation& own, const Evaluation& best) {
  const double slower = real(own.cycles) / real(best.cycles);
  const Objective objective = problem.options.objective;
  const bool time = slower > 1 && (objective == Objective::cycles ||
                                   (objective == Objective::edp && slower * best.total_pj > own.total_pj));
  return time ? largest_time_cause(problem.arch, own, best)
              : largest_energy_cause(problem.workload, problem.arch, own, best);
}

}  // namespace loopnest::inline study
