// A question that the student answers before the panels do.
#include <imgui.h>

#include "ui/lessons/lessons.hpp"

namespace loopnest::inline ui {
namespace {

constexpr const char* scrolling_key = "lesson.scrolling";

struct Row {
  std::string id;
  std::string label;
  bool chosen = false;
  bool right = false;
  std::string value;      // once answered, where the options are results and not guesses
  float value_width = 0;  // of the widest, so that the bars line up
  double fraction = 0;
};

bool option_row(Ui& ui, Column& column, const Row& row, bool answered, bool marked) {
  const float value_room = row.value.empty() ? 0 : row.value_width + 76;
  const std::vector<std::string_view> lines = wrap(row.label, font::body, column.width - 48 - value_room);
  const Box box = column.take(18 + line_height(font::body) * static_cast<float>(lines.size()), control_gap);
  const Response response =
      operate(ui, box, Role::option, {row.id, row.label, row.chosen, row.right ? ui.text("lesson.right_answer") : ""},
              row.value);
  const bool inviting = response.hovered && !answered;
  const bool judged = marked && (row.right || row.chosen);
  const Colour verdict = row.right ? ui.theme.good : ui.theme.danger;
  const Colour edge = inviting || row.chosen ? ui.theme.accent : ui.theme.border;
  ui.draw.fill(box, judged ? faded(verdict, 0.09F) : faded(ui.theme.accent_wash, inviting ? 1 : 0), control_radius);
  ui.draw.outline(box, judged ? verdict : edge, control_radius, row.chosen ? 2 : 1);
  const Point mark{box.x + 19, centre(box).y};
  if (judged) {
    verdict_mark(ui, mark, row.right);
  } else {
    ui.draw.ring(mark, 8, edge, 1.5F);
  }
  Column inside{box.x + 38, box.y + 9, box.width - 46};
  write_lines(ui, inside, lines, font::body, ui.theme.ink);
  if (!row.value.empty()) {
    Box rest = inset(box, 10, 0);
    ui.draw.text(cut_right(rest, row.value_width, 6), row.value, font::small_strong, ui.theme.ink, Align::right);
    meter(ui, middle(cut_right(rest, 66), 8), row.fraction, row.right ? ui.theme.good : ui.theme.neutral);
  }
  return response.pressed && !answered;
}

void add_values(std::vector<Row>& rows, Tutor& tutor, const Prediction& prediction) {
  double most = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Formula& formula = prediction.options[i].value;
    rows[i].fraction = tutor.value(formula).value_or(0);
    rows[i].value = styled(rows[i].fraction, formula.style);
    most = std::max(most, rows[i].fraction);
  }
  const float value_width = std::max(48.0F, widest(rows, font::small_strong, &Row::value) + 1);
  for (Row& row : rows) {
    row.fraction = most > 0 ? row.fraction / most : 0;
    row.value_width = value_width;
  }
}

// On a small screen the explanation appears below the fold, so the question moves up to make room. That takes
// some frames, since the area scrolls only as far as the height that it had before.
void make_room(Ui& ui, float top) {
  const float frames = ui.recalled(scrolling_key);
  if (frames < 1) return;
  ImGui::SetScrollFromPosY(top - 8 - ImGui::GetWindowPos().y, 0);
  ui.remember(scrolling_key, frames - 1);
}

}  // namespace

void prediction_view(Ui& ui, Column& column, App& app, Tutor& tutor, const LessonStep& step) {
  const Prediction& prediction = *step.prediction;
  const std::optional<std::size_t> chosen = chosen_option(app.state().view.lesson, step);
  // Asked for before the student answers, so that the verdict is ready.
  const std::vector<bool> right = tutor.right_options(prediction);
  const bool marked = chosen && !right.empty();

  std::vector<Row> rows;
  rows.reserve(prediction.options.size());
  for (const Prediction::Option& option : prediction.options) {
    rows.push_back({"lesson.choice." + option.id, tutor.fill(option.label.in(ui.language())), chosen == rows.size(),
                    marked && right[rows.size()]});
  }
  if (marked && prediction.rule != Prediction::Rule::nearest) add_values(rows, tutor, prediction);

  const float start = column.y;
  ui.draw.text(column.take(22, 2), ui.text("lesson.predict"), font::small_strong, ui.theme.accent);
  const std::string question = tutor.fill(prediction.question.in(ui.language()));
  paragraph(ui, column, "lesson.question", question, Tone::plain, font::title);
  column.y += 10;
  const float top = column.y;
  ui.group(
      {.id = "lesson.choices", .label = question, .box = {column.x, top, column.width, ui.recalled("lesson.choices")}},
      [&] {
        for (std::size_t i = 0; i < rows.size(); ++i) {
          if (!option_row(ui, column, rows[i], chosen.has_value(), marked)) continue;
          ui.remember(scrolling_key, 4);
          app.edit([&](State& state) {
            state.view.lesson.records[state.view.lesson.id].predictions[step.id] = prediction.options[i].id;
          });
        }
      });
  ui.remember("lesson.choices", column.y - top);
  if (!marked) return;
  make_room(ui, start);

  const bool correct = right[*chosen];
  const std::string verdict = ui.text(correct ? "lesson.right" : "lesson.wrong");
  const Box box = column.take(32);
  caption(ui, {.id = "lesson.verdict", .role = Role::status, .value = verdict, .box = box, .selected = correct},
          font::title, correct ? ui.theme.good : ui.theme.ink);
  prose(ui, column, "lesson.reveal", tutor.fill(prediction.text.in(ui.language())));
}

}  // namespace loopnest::inline ui
