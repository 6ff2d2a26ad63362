// Works out a step's numbers, marks its prediction and checks its challenge, all by asking the core.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/app.hpp"
#include "app/lessons/steps.hpp"

namespace loopnest::inline app {

struct Attempt {
  struct Standing {
    std::optional<double> value;
    std::optional<double> limit;
    bool met = false;
  };
  std::vector<Standing> goals;
  std::optional<Message> foul;  // why the attempt does not count, whatever its figures
  bool passed = false;
};

// Lives for one frame. What is still being searched for has no value yet.
class Tutor {
 public:
  Tutor(App& app, const Lesson& lesson, const LessonStep& step) : app_(app), lesson_(lesson), step_(step) {}

  // Those of a case; null while they are not known.
  const Figures* figures(const std::string& name, bool distribution);
  std::optional<double> value(const Formula& formula);
  // With an ellipsis for each number that is not known yet.
  std::string fill(std::string_view text);

  // For each option, whether it is right; several are if they tie. Empty until that is known.
  std::vector<bool> right_options(const Prediction& prediction);
  Attempt attempt(const Challenge& challenge);

  // Why a search that was needed has no answer.
  [[nodiscard]] const std::optional<Message>& error() const { return error_; }

 private:
  const Figures* chosen_figures(const Case& choice, bool distribution);
  std::optional<Figures> search_figures(const Case& single, bool distribution);
  bool answered(const Status& status);
  [[nodiscard]] Case present() const;
  [[nodiscard]] std::optional<Message> foul(const Challenge& challenge) const;

  App& app_;
  const Lesson& lesson_;
  const LessonStep& step_;
  std::map<std::string, std::optional<Figures>> known_;
  std::optional<Message> error_;
};

}  // namespace loopnest::inline app
