// A lesson, as a teacher writes it in web/content/lessons; docs/teaching.md describes the file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/lessons/figures.hpp"
#include "app/lessons/formula.hpp"
#include "app/pages.hpp"

namespace loopnest::inline app {

// Paragraphs, one a line, with a {formula} wherever a number goes.
struct Prose {
  std::vector<std::pair<std::string, std::string>> by_language;

  // Where that language is missing, the first that was written.
  [[nodiscard]] std::string_view in(std::string_view language) const;
  [[nodiscard]] bool empty() const { return by_language.empty(); }
};

// A named question whose figures the lesson can quote: those of its mapping, or else of the best one.
struct Case {
  std::string name;
  SearchRequest request;
  std::optional<Mapping> mapping;
  std::optional<FiguresRequest> other;  // in place of those two, a request for any task
  // If there are any, the case is whichever of these takes the least energy, or with `worst` the most.
  std::vector<std::string> among;
  bool worst = false;
};

// The case that stands for what the student has on the page.
inline constexpr std::string_view present_case = "now";

struct Prediction {
  struct Option {
    std::string id;
    Prose label;
    Formula value;
  };
  enum class Rule : std::uint8_t { least, most, nearest };

  Prose question;
  std::vector<Option> options;
  Rule rule = Rule::least;  // which value makes an option right
  Formula target;           // for Rule::nearest
  // What shows once the student has answered.
  Prose text;
  std::vector<std::string> panels;
};

struct ChallengeGoal {
  Prose label;
  Formula value;
  Formula limit;
  bool at_least = false;
};

struct Challenge {
  // What the student may change. Any other change to the problem voids the attempt.
  bool free_mapping = false;
  std::vector<std::string> free_paths;  // in the step's request, with its machine or chip written out

  std::vector<ChallengeGoal> goals;
  std::vector<Prose> hints;
  Prose success;
  std::string solution;  // JSON, for `loopnest check`; may be empty
};

struct LessonStep {
  std::string id;
  Prose title;
  Prose text;
  std::string case_name;
  State state;                         // what the panels start from
  const Question* question = nullptr;  // the one that its case asks
  bool by_request = false;             // the case is given as a request, and so "now" has that kind of figures
  std::vector<std::string> panels;
  std::optional<Prediction> prediction;
  std::optional<Challenge> challenge;
};

// A formula, and where the file has it.
struct Quote {
  std::string field;
  std::size_t step = 0;
  Formula formula;
};

struct Lesson {
  Prose title;
  Prose summary;
  std::vector<Case> cases;
  std::vector<LessonStep> steps;
  std::vector<Quote> quotes;
};

// Throws Error, whose path names the field. The figures of a case that is a request are known only from its result.
Lesson parse_lesson(std::string_view json);

}  // namespace loopnest::inline app
