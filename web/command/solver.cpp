// Plays a challenge by the page's own rules.

#include <cmath>
#include <map>
#include <set>

#include "api/codec/parts.hpp"
#include "app/explore/machine_edits.hpp"
#include "app/lessons/paths.hpp"
#include "app/saved/saved_state.hpp"
#include "base/names.hpp"
#include "cli/progress.hpp"
#include "command/desk.hpp"

namespace loopnest::inline command {
namespace {

// A try at a mapping is one evaluation, and any other a whole search.
constexpr std::size_t mapping_tries = 20'000;
constexpr std::size_t search_tries = 1000;

// How far the goals are missed, each by a share between 0 and 1; nothing for an attempt that does not count.
std::optional<double> shortfall(const Attempt& attempt) {
  double sum = 0;
  for (const auto& [value, limit, met] : attempt.goals) {
    if (attempt.foul || !value || !limit) return std::nullopt;
    if (!met) sum += std::abs(*value - *limit) / (std::abs(*value) + std::abs(*limit));
  }
  return std::isnan(sum) ? std::nullopt : std::optional(sum);
}

class Solver {
 public:
  Solver(Desk& desk, const LessonStep& step) : desk_(desk), step_(step), challenge_(*step.challenge) {}

  std::string solve() {
    const Attempt start = attempt();
    if (start.passed) fail("challenge_met", "The challenge is met from the start; tighten a goal, or start elsewhere");
    if (challenge_.solution.empty()) {
      search(start);
    } else {
      try_solution();
    }
    return written();
  }

 private:
  Attempt attempt() {
    return desk_.ask(step_, [&](Tutor& tutor) { return tutor.attempt(challenge_); });
  }

  [[nodiscard]] std::string misses(const Attempt& missed) const {
    if (missed.foul) return missed.foul->text;
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < missed.goals.size(); ++i) {
      const auto& [value, limit, met] = missed.goals[i];
      const ChallengeGoal& goal = challenge_.goals[i];
      const std::string name = item_path("goals", i);
      if (met) continue;
      parts.push_back(!value || !limit ? name + " has no value"
                                       : name + " is " + styled(*value, goal.value.style) + " and must be at " +
                                             (goal.at_least ? "least " : "most ") + styled(*limit, goal.value.style));
    }
    return joined(parts);
  }

  void set_part(State& state, const std::string& name, const Field& value) const {
    const SearchRequest& request = state.request;
    if (name == "mapping") {
      state.view.practice.mapping = decode_mapping(value, request.workload, request.arch);
    } else if (name.starts_with("bytes.")) {
      resize_level(state, level_named(request.arch, name.substr(name.find('.') + 1), {}), decode_bytes(value));
    } else {
      set_at_path(state, *step_.question, name, value);
    }
  }

  void try_solution() {
    const Json solution = parse_json(challenge_.solution);
    auto parts = Field(solution).members();
    // Any other change would refit the mapping.
    std::ranges::stable_partition(parts, [](const auto& part) { return part.first != "mapping"; });
    for (const auto& part : parts) {
      if (auto refusal = desk_.edit([&](State& state) { set_part(state, part.first, part.second); })) {
        refusal->path = "solution." + part.first;
        throw Error(std::move(*refusal));
      }
    }
    if (const Attempt made = attempt(); !made.passed) {
      fail("solution_misses", "The solution does not meet the challenge: {misses}", {{"misses", misses(made)}},
           "solution");
    }
  }

  // Always goes on from the attempt that misses by least, and among equals from the earliest.
  void search(Attempt nearest) {
    const std::size_t most = challenge_.free_paths.empty() ? mapping_tries : search_tries;
    std::multimap<double, State> open{{0, desk_.state()}};
    std::set<std::string> tried{state_json(desk_.state())};
    ProgressBar bar;
    while (!open.empty() && tried.size() < most) {
      const State from = std::move(open.extract(open.begin()).mapped());
      const App::Change go_back = [&](State& state) { state = from; };
      desk_.edit(go_back);
      for (const App::Change& move : moves_at(desk_, step_)) {
        if (desk_.edit(go_back) || desk_.edit(move) || !tried.insert(state_json(desk_.state())).second) continue;
        bar.show(static_cast<double>(tried.size()) / static_cast<double>(most));
        const Attempt made = attempt();
        if (made.passed) return;
        const std::optional<double> missed = shortfall(made);
        if (!missed) continue;
        open.emplace(*missed, desk_.state());
        if (*missed < shortfall(nearest).value_or(HUGE_VAL)) nearest = made;
      }
    }
    fail("challenge_unmet",
         "None of {tries} attempts meets the challenge. In the nearest, {misses}. Loosen a goal or, if you know a "
         "way, give it as \"solution\"",
         {{"tries", Count{std::ssize(tried)}}, {"misses", misses(nearest)}});
  }

  [[nodiscard]] std::string written() const {
    const State& state = desk_.state();
    const Json request = request_in_full(*step_.question, state);
    Json solution = Json::object();
    for (const std::string& path : std::set(challenge_.free_paths.begin(), challenge_.free_paths.end())) {
      if (const auto part = at_path(Field(request), path)) solution.set(path, part->copy());
    }
    if (challenge_.free_mapping) {
      solution.set("mapping", mapping_text(*state.view.practice.mapping, state.request.workload, state.request.arch));
    }
    return solution.text();
  }

  Desk& desk_;
  const LessonStep& step_;
  const Challenge& challenge_;
};

}  // namespace

std::string solve_challenge(Desk& desk, const LessonStep& step) { return Solver(desk, step).solve(); }

}  // namespace loopnest::inline command
