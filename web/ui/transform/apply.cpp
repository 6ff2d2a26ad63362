// The making of a step: which one, on which loops, and by how much.
#include <array>

#include "app/transform/steps.hpp"
#include "ui/transform/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float label_width = 56;

// The most used come first.
constexpr std::array offered{StepOp::tile,       StepOp::interchange, StepOp::skew,       StepOp::fuse,
                             StepOp::distribute, StepOp::reverse,     StepOp::shift,      StepOp::scale,
                             StepOp::scale_down, StepOp::coalesce,    StepOp::split_band, StepOp::combine_bands,
                             StepOp::mark};
static_assert(offered.size() == step_op_names.size());

std::string op_id(StepOp op) { return "transform.op." + std::string(name_of(op, step_op_names)); }

// The last rows have the long names.
void op_options(Ui& ui, Column& column, App& app) {
  const StepOp chosen = app.state().view.transform.op;
  constexpr std::array<std::size_t, 5> per_row{3, 3, 3, 2, 2};
  std::size_t next = 0;
  for (const std::size_t count : per_row) {
    const Box row = column.take(26, 4);
    for (std::size_t i = 0; i < count; ++i) {
      const StepOp op = offered.at(next++);
      const std::string id = op_id(op);
      if (!option(ui, cell(row, i, count, 4), hinted_choice(ui, id, op == chosen), font::small)) continue;
      app.edit([&](State& state) {
        if (op != chosen) state.view.transform.argument.clear();
        state.view.transform.op = op;
      });
    }
  }
}

void loop_options(Ui& ui, Column& column, App& app, const TransformResult& result,
                  const std::vector<std::string>& selected) {
  Flow flow{column, control_height, 4,
            4,      label_width,    labelled_row(ui, column, ui.text("transform.loops"), label_width)};
  for (const ScheduleLoop& loop : schedule_loops(result)) {
    const Box box = flow.next(std::max(32.0F, text_width(loop.id, font::small_code) + 14));
    const Choice choice{"transform.on." + loop.id, loop.id, contains(selected, loop.id)};
    if (option(ui, box, choice, font::small_code)) {
      app.edit([&](State& state) { toggle_loops(state.view.transform, result, {loop.id}); });
    }
  }
}

void argument_row(Ui& ui, Column& column, App& app) {
  const TransformView& view = app.state().view.transform;
  const std::string argument = step_argument(view);
  if (argument.empty()) return;
  const char* const other = view.op == StepOp::tile ? "transform.sizes" : "transform.text";
  const std::string id = takes_by(view.op) ? "transform.by" : other;
  const Box row = labelled_row(ui, column, ui.text(id), label_width);
  const Input input{"transform.argument", ui.text(id), argument, ui.text(id + ".hint")};
  state_field(ui, column, row, app, input, [](State& state, const std::string& text) {
    state.view.transform.argument = text;
    planned_step(state.view.transform, {});
  });
}

// What is wrong with this many loops; nothing if the step can take them.
const char* lacking(StepOp op, std::size_t count) {
  const auto [least, most] = loops_taken(op);
  if (count >= least && count <= most) return nullptr;
  if (least == most) return least == 1 ? "transform.select.one" : "transform.select.two";
  if (count > most) return "transform.select.few";
  return least == 1 ? "transform.select.some" : "transform.select.several";
}

void apply_button(Ui& ui, Column& column, App& app, const std::vector<std::string>& selected) {
  const StepOp op = app.state().view.transform.op;
  const char* const lack = lacking(op, selected.size());
  const bool ready = lack == nullptr && !transform_answer(app).error;
  const Choice choice{
      .id = "transform.apply", .label = ui.text(lack != nullptr ? lack : "transform.apply"), .disabled = !ready};
  const Box box = column.take(control_height + 2, control_gap);
  if (!(ready ? primary_button(ui, box, choice) : button(ui, box, choice))) return;
  const std::optional<RefusedStep> refused = refused_step(app);
  app.edit([&](State& state) {
    std::vector<TransformStep>& steps = state.transform.steps;
    // The loops on show are those before the step that was refused, so this one goes in before it.
    const auto place = refused ? steps.begin() + static_cast<std::ptrdiff_t>(refused->step) : steps.end();
    if (steps.size() == max_transform_steps) {
      fail("steps_full", "There are already {max} steps, which is the limit", {{"max", Count{max_transform_steps}}});
    }
    steps.insert(place, planned_step(state.view.transform, selected));
    state.view.transform.played.reset();
  });
}

}  // namespace

void transform_apply_panel(Ui& ui, Column& column, App& app) {
  const TransformView& view = app.state().view.transform;
  heading(ui, column, "transform.apply");
  op_options(ui, column, app);
  // Room for two lines, so that the controls below stay where they are.
  const float below = column.y + 2 * line_height(font::small);
  paragraph(ui, column, "transform.op.about", ui.text(op_id(view.op) + ".hint"));
  column.y = std::max(column.y, below) + 6;
  const TransformAnswer& answer = transform_answer(app);
  std::vector<std::string> selected;
  if (answer.last) {
    selected = selected_loops(view, answer.last->result);
    loop_options(ui, column, app, answer.last->result, selected);
  }
  argument_row(ui, column, app);
  column.y += 2;
  apply_button(ui, column, app, selected);
}

}  // namespace loopnest::inline ui
