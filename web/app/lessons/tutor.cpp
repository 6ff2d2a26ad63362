#include "app/lessons/tutor.hpp"

#include <algorithm>
#include <cmath>

#include "app/lessons/paths.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

bool at_most(double value, double limit) { return value <= limit + std::abs(limit) * tie_tolerance; }

// Guesses are about orders of magnitude, so nearness is a ratio wherever there is one.
double distance(double guess, double truth, bool by_ratio) {
  return std::abs(by_ratio ? std::log(guess / truth) : guess - truth);
}

bool leaves_dataflow_to_search(const Question& question, const State& state) {
  const std::string text = asks_of_network(question, state)
                               ? state.network.dataflow
                               : dataflow_text(state.request.dataflow, state.request.workload);
  return std::ranges::any_of(
      split(text, ';'), [](std::string_view array) { return same_name(trimmed(split(array, ':').back()), "any"); });
}

}  // namespace

Case Tutor::present() const {
  Case now{.name = std::string(present_case), .request = app_.state().request};
  if (step_.by_request) now.other = {step_.question->encode(app_.state()).text()};
  // Where the student does not make the mapping, one left over from elsewhere has no say.
  if (step_.state.view.practice.mapping) now.mapping = app_.state().view.practice.mapping;
  return now;
}

bool Tutor::answered(const Status& status) {
  if (status.error) error_ = status.error;
  return status.current && !status.pending && !status.stopped && !status.error;
}

std::optional<Figures> Tutor::search_figures(const Case& single, bool distribution) {
  if (single.mapping) {
    try {
      return figures_of(single.request,
                        {.best = evaluate(single.request.workload, single.request.arch, *single.mapping)});
    } catch (const Error& error) {
      error_ = error.detail();
      return std::nullopt;
    }
  }
  SearchRequest request = single.request;
  request.options.distribution = distribution;
  const SearchAnswer& answer =
      app_.answers().ask((distribution ? "lesson spread " : "lesson best ") + single.name, request, Priority::shown);
  if (!answered(answer)) return std::nullopt;
  return figures_of(request, answer.last->result);
}

const Figures* Tutor::chosen_figures(const Case& choice, bool distribution) {
  const auto all = mapped(choice.among, [&](const std::string& name) { return figures(name, distribution); });
  if (contains(all, nullptr)) return nullptr;
  return std::ranges::min(all, {}, [&](const Figures* one) { return one->at("pj_per_mac") * (choice.worst ? -1 : 1); });
}

const Figures* Tutor::figures(const std::string& name, bool distribution) {
  const Case* const named = item_with(lesson_.cases, name, &Case::name);
  if (named != nullptr && !named->among.empty()) return chosen_figures(*named, distribution);
  const Case single = named == nullptr ? present() : *named;
  if (single.other) {
    const Answer<FiguresRequest>& answer = app_.answers().ask("lesson task " + name, *single.other, Priority::shown);
    return answered(answer) ? &answer.last->result : nullptr;
  }
  const auto [entry, fresh] = known_.try_emplace(distribution ? name + " spread" : name);
  if (fresh) entry->second = search_figures(single, distribution);
  return entry->second ? &*entry->second : nullptr;
}

std::optional<double> Tutor::value(const Formula& formula) {
  return work_out(formula, [&](const Formula::Term& term) -> std::optional<double> {
    const Figures* const all = figures(term.case_name, term.figure.starts_with("distribution."));
    if (all == nullptr) return std::nullopt;
    if (all->contains(term.figure)) return all->at(term.figure);
    // What the student has may lack a figure, as a machine that fits nothing lacks an energy.
    const Figures* const start = term.case_name == present_case ? figures(step_.case_name, false) : all;
    if (start != nullptr && !start->contains(term.figure)) error_ = unknown_figure(term.case_name, term.figure, *start);
    return std::nullopt;
  });
}

std::string Tutor::fill(std::string_view text) {
  return fill_formulas(text, [&](const Formula& formula) {
    const std::optional<double> number = value(formula);
    return number ? styled(*number, formula.style) : "…";
  });
}

std::vector<bool> Tutor::right_options(const Prediction& prediction) {
  std::vector<double> scores;
  for (const Prediction::Option& option : prediction.options) {
    if (const std::optional<double> number = value(option.value)) scores.push_back(*number);
  }
  const std::optional<double> target = value(prediction.target);
  if (!target || scores.size() < prediction.options.size()) return {};

  const bool by_ratio = *target > 0 && std::ranges::min(scores) > 0;
  for (double& score : scores) {
    if (prediction.rule == Prediction::Rule::most) score = -score;
    if (prediction.rule == Prediction::Rule::nearest) score = distance(score, *target, by_ratio);
  }
  const double least = std::ranges::min(scores);
  return mapped(scores, [&](double score) { return at_most(score, least); });
}

std::optional<Message> Tutor::foul(const Challenge& challenge) const {
  const State& state = app_.state();
  const Question& question = *step_.question;
  const std::optional<Mapping> mapping = present().mapping;
  const bool mapping_allowed =
      challenge.free_mapping ? mapping.has_value() : mapping == step_.state.view.practice.mapping;
  if (!mapping_allowed ||
      differ_outside(request_in_full(question, step_.state), request_in_full(question, state), challenge.free_paths)) {
    return message("challenge_changed", "This is no longer the problem that was set. Undo the change, or press Reset.");
  }
  if (contains(challenge.free_paths, "dataflow") && leaves_dataflow_to_search(question, state)) {
    return message("challenge_any", "With \"any\", the search chooses for you. Choose the rows and columns yourself.");
  }
  if (question.task != "search" || !mapping || app_.draft().faults.empty()) return std::nullopt;
  return app_.draft().faults.front();
}

Attempt Tutor::attempt(const Challenge& challenge) {
  Attempt attempt{.foul = foul(challenge)};
  attempt.goals.reserve(challenge.goals.size());
  for (const ChallengeGoal& goal : challenge.goals) {
    Attempt::Standing standing{value(goal.value), value(goal.limit)};
    if (standing.value && standing.limit && !attempt.foul) {
      standing.met =
          goal.at_least ? at_most(*standing.limit, *standing.value) : at_most(*standing.value, *standing.limit);
    }
    attempt.goals.push_back(standing);
  }
  attempt.passed = std::ranges::all_of(attempt.goals, &Attempt::Standing::met);
  return attempt;
}

}  // namespace loopnest::inline app
