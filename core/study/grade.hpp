// Marks mappings made by hand against the best for their problem.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/search.hpp"

namespace loopnest::inline study {

inline constexpr std::size_t max_graded = 10'000;

struct GradeRequest {
  SearchRequest problem;
  std::vector<std::string> mappings;  // in compact form, as they were handed in
  std::vector<std::string> names;     // of those who handed them in; may be empty
  bool operator==(const GradeRequest&) const = default;
};

// The figures of a mapping that could be read, legal or not.
struct Score {
  double pj_per_mac = 0;
  Count cycles = 0;
  double ratio = 0;  // its objective over the least
  // How many of the mappings in the problem's distribution take less energy; an estimate if that is a sample.
  double cheaper = 0;
  Message cause;  // the largest reason why it is not the best
  bool operator==(const Score&) const = default;
};

struct Grade {
  std::vector<Message> problems;  // why it cannot be read, does not fit, or breaks the problem's rules
  std::optional<Score> score;
  std::optional<Count> rank;  // among the legal ones handed in, from 1; ties share a rank
  [[nodiscard]] bool legal() const { return problems.empty(); }
  bool operator==(const Grade&) const = default;
};

struct GradeResult {
  SearchResult search;        // with its distribution, once the job is done
  std::vector<Grade> grades;  // in the request's order; none until the job is done
  bool operator==(const GradeResult&) const = default;
};

// The largest reason why a mapping is worse than the best under the problem's objective, in a sentence.
Message largest_cause(const SearchRequest& problem, const Evaluation& own, const Evaluation& best);

// Why marks would mean nothing: the mapping that every student starts from already has the least objective.
std::optional<Message> homework_flaw(const SearchRequest& problem, const SearchResult& found);

class GradeJob final : public Job {
 public:
  explicit GradeJob(GradeRequest request);

  bool advance(Count work) override;
  [[nodiscard]] double progress() const override;
  [[nodiscard]] GradeResult result() const;

 private:
  [[nodiscard]] Grade grade(const std::string& text, const SearchResult& found) const;
  void rank();

  GradeRequest request_;
  SearchJob search_;
  bool searched_ = false;
  bool done_ = false;
  std::vector<Grade> grades_;
};

}  // namespace loopnest::inline study
