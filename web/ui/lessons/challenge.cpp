// A challenge's goals, hints and closing words.

#include "ui/lessons/lessons.hpp"

namespace loopnest::inline ui {
namespace {

void goal_row(Ui& ui, Column& column, const std::string& id, const std::string& label, const ChallengeGoal& goal,
              const Attempt::Standing& standing) {
  const auto written = [&](const std::optional<double>& number) {
    return number ? styled(*number, goal.value.style) : "…";
  };
  const bool bare = goal.value.style == Formula::Style::check;
  const std::string value = bare ? "" : written(standing.value);
  const std::string limit =
      bare ? "" : ui.text(goal.at_least ? "lesson.at_least" : "lesson.at_most", {{"limit", written(standing.limit)}});

  const float figures = text_width(value, font::title) + text_width(limit, font::small) + 8;
  const std::vector<std::string_view> lines = wrap(label, font::body, column.width - figures - 40);
  const Box whole = column.take(8 + line_height(font::body) * static_cast<float>(lines.size()));
  Box row = whole;
  const Point mark = centre(cut_left(row, 18, 10));
  if (standing.met) {
    verdict_mark(ui, mark, true);
  } else {
    ui.draw.ring(mark, 8, ui.theme.muted, 1.5F);
  }
  Column inside{row.x, row.y + 4, row.width};
  write_lines(ui, inside, lines, font::body, ui.theme.ink);
  cut_right(row, ui.draw.text(row, limit, font::small, ui.theme.muted, Align::right), 8);
  ui.draw.text(row, value, font::title, standing.met ? ui.theme.good : ui.theme.ink, Align::right);
  ui.record({.id = id, .label = label, .value = value + " " + limit, .box = whole, .selected = standing.met});
}

}  // namespace

void goals_view(Ui& ui, Column& column, Tutor& tutor, const Challenge& challenge, const Attempt& attempt) {
  const std::string verdict = ui.text(attempt.passed ? "lesson.passed" : "lesson.not_yet");
  const Box title = column.take(22);
  caption(ui,
          {.id = "lesson.outcome", .role = Role::status, .value = verdict, .box = title, .selected = attempt.passed},
          font::small_strong, attempt.passed ? ui.theme.good : ui.theme.accent);
  for (std::size_t i = 0; i < challenge.goals.size(); ++i) {
    const ChallengeGoal& goal = challenge.goals[i];
    goal_row(ui, column, "lesson.goal." + std::to_string(i + 1), tutor.fill(goal.label.in(ui.language())), goal,
             attempt.goals[i]);
  }
  if (attempt.foul) paragraph(ui, column, "lesson.foul", ui.text(*attempt.foul), Tone::warning);
}

void coaching_view(Ui& ui, Column& column, App& app, Tutor& tutor, const LessonStep& step, bool passed) {
  const Challenge& challenge = *step.challenge;
  if (passed) {
    ui.draw.text(column.take(32), ui.text("lesson.well_done"), font::title, ui.theme.good);
    prose(ui, column, "lesson.success", tutor.fill(challenge.success.in(ui.language())));
    return;
  }
  const LessonProgress& progress = app.state().view.lesson;
  const auto& asked = progress.record(progress.id).hints;
  const std::size_t given =
      asked.contains(step.id) ? std::min(static_cast<std::size_t>(asked.at(step.id)), challenge.hints.size()) : 0;
  for (std::size_t i = 0; i < given; ++i) {
    Column inside{column.x + 13, column.y, column.width - 13};
    prose(ui, inside, "lesson.hint." + std::to_string(i + 1), tutor.fill(challenge.hints[i].in(ui.language())));
    Box hint = column.take(inside.y - column.y - 10, 10);
    ui.draw.fill(cut_left(hint, 3), ui.theme.accent, 1.5F);
  }
  if (given == challenge.hints.size()) return;
  Box row = column.take(control_height, 10);
  if (left_button(ui, row, {"lesson.hint", ui.text(given == 0 ? "lesson.hint" : "lesson.another_hint")})) {
    app.edit(
        [&](State& state) { state.view.lesson.records[progress.id].hints[step.id] = static_cast<Count>(given) + 1; });
  }
}

}  // namespace loopnest::inline ui
