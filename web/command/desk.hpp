// A student at one lesson, with no display and with every answer at once.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "api/run.hpp"
#include "api/task.hpp"
#include "app/lessons/tutor.hpp"

namespace loopnest::inline command {

class Desk final : private Host {
 public:
  explicit Desk(const Lesson& lesson) : lesson_(lesson) {}

  [[nodiscard]] const State& state() const { return app_.state(); }

  // Gives the reason if the page would refuse it.
  std::optional<Message> edit(const App::Change& change) {
    std::optional<Message> refusal = app_.try_edit(change);
    app_.begin_frame(0);
    return refusal;
  }

  // Asks a Tutor of the step until no search is left to wait for.
  auto ask(const LessonStep& step, const auto& question) {
    for (;; app_.begin_frame(0)) {
      Tutor tutor(app_, lesson_, step);
      auto answer = question(tutor);
      if (replies_.empty()) return answer;
    }
  }

  // That of the state's problem, under another objective.
  std::optional<Mapping> best_mapping(Objective objective) {
    SearchRequest request = state().request;
    request.options.objective = objective;
    const SearchAnswer& answer = app_.answers().ask(std::string(name_of(objective, objective_names)), request, {});
    app_.begin_frame(0);
    return answer.current ? std::optional(answer.last->result.best.mapping) : std::nullopt;
  }

 private:
  Ticket submit(std::string request, int /*priority*/) override {
    replies_.push_back({++tickets_, true, 1, run(tasks_, request)});
    return tickets_;
  }
  std::vector<Reply> take_replies() override { return std::exchange(replies_, {}); }

  // Nobody is there to see the rest.
  void cancel(Ticket /*ticket*/) override {}
  void show_link(const std::string& /*fragment*/) override {}
  [[nodiscard]] std::string link_to(const std::string& fragment) const override { return fragment; }
  void open_page(const std::string& /*fragment*/) override {}
  void copy_text(const std::string& /*text*/) override {}
  [[nodiscard]] bool prefers_dark() const override { return false; }
  [[nodiscard]] std::string language() const override { return "en"; }
  Ticket fetch(const std::string& path) override {
    replies_.push_back({++tickets_, true, 1, unavailable_file(path)});
    return tickets_;
  }
  void save_file(const std::string& /*name*/, const std::string& /*bytes*/) override {}
  void save_picture(const std::string& /*name*/, const Pixels& /*pixels*/) override {}
  void choose_file() override {}

  const Lesson& lesson_;
  TaskTable tasks_ = all_tasks();
  std::vector<Reply> replies_;
  Ticket tickets_ = 0;
  App app_{*this};
};

// Small changes to the desk's state, each of a part that the challenge frees. Some will be refused.
std::vector<App::Change> moves_at(Desk& desk, const LessonStep& step);

// Gives a way to meet the step's challenge, in the form of its "solution": that one, if it has one, or else the first
// that a search finds. Throws Error if it is met from the start, or no way is found.
std::string solve_challenge(Desk& desk, const LessonStep& step);

}  // namespace loopnest::inline command
