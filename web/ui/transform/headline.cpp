// Whether the steps keep the program's meaning and, where they do not, the two instances that show it.

#include "app/transform/steps.hpp"
#include "ui/parts/key_figures.hpp"
#include "ui/transform/panels.hpp"

namespace loopnest::inline ui {
namespace {

std::vector<KeyFigure> figures_of(const Ui& ui, const TransformResult& result) {
  const std::vector<ScheduleLoop> loops = schedule_loops(result);
  const auto of_kind = [&](Parallelism kind) {
    return Count{std::ranges::count(loops, kind, &ScheduleLoop::parallelism)};
  };
  const auto [broken, reordered] = changed_dependences(result);
  const MessageArgs args{{"statements", Count{std::ssize(result.statements)}},
                         {"reductions", of_kind(Parallelism::reduction)},
                         {"violated", broken},
                         {"reordered", reordered}};
  const auto figure = [&](const std::string& name, Count value) {
    const std::string id = "transform.figure." + name;
    return key_figure(ui, name, grouped(value), ui.text(value == 1 ? id + ".one" : id), id, args);
  };
  KeyFigure dependences = figure("dependences", std::ssize(result.dependences));
  if (reordered > 0) dependences.note = ui.text("transform.figure.reordered", args);
  return {figure("loops", std::ssize(loops)), figure("parallel", of_kind(Parallelism::parallel)), dependences};
}

KeyFigure verdict_of(const Ui& ui, const TransformAnswer& answer) {
  if (answer.error) return failed_verdict(ui, *answer.error);
  const TransformResult& result = answer.last->result;
  if (result.steps.empty()) return verdict_figure(ui, "transform.untouched", {}, ui.theme.ink);
  if (result.legal()) return verdict_figure(ui, "transform.legal", {}, ui.theme.good);
  const Violation& violation = *result.steps.back().violation;
  const std::string id = violation.reduction ? "transform.reordered" : "transform.illegal";
  return verdict_figure(ui.text(id), ui.text(id + ".note", {{"step", static_cast<Count>(violation.step + 1)}}),
                        violation_text(ui, violation, result),
                        violation.reduction ? ui.theme.warning : ui.theme.danger);
}

// Its button takes back that step and those after it.
void step_banner(Ui& ui, Column& column, App& app, const std::string& id, std::size_t step, const std::string& reason,
                 Tone tone) {
  const std::vector<TransformStep>& steps = app.state().transform.steps;
  if (step >= steps.size()) return;
  const MessageArgs args{{"step", static_cast<Count>(step + 1)}, {"text", step_text(steps[step])}, {"reason", reason}};
  const char* const action = step + 1 == steps.size() ? "transform.take_back" : "transform.take_back.rest";
  if (banner(ui, column, id, ui.text(id, args), tone, ui.locked || tone != Tone::danger ? "" : ui.text(action))) {
    app.edit([&](State& state) { state.transform.steps.resize(step); });
  }
}

}  // namespace

std::string violation_text(const Ui& ui, const Violation& violation, const TransformResult& result) {
  std::string text = ui.text(violation_message(violation, result));
  if (violation.parameters.empty()) return text;
  return ui.text("transform.violation.sizes", {{"reason", text}, {"sizes", equations(violation.parameters)}});
}

void transform_headline_panel(Ui& ui, Column& column, App& app) {
  const TransformAnswer& answer = transform_answer(app);
  if (!answer.last) return key_figures(ui, column, app, answer, {}, {});
  key_figures(ui, column, app, answer, figures_of(ui, answer.last->result), verdict_of(ui, answer));
}

void transform_notices_panel(Ui& ui, Column& column, App& app) {
  if (const std::optional<RefusedStep> refused = refused_step(app)) {
    step_banner(ui, column, app, "transform.refused", refused->step, ui.text(refused->reason), Tone::danger);
  }
  const TransformAnswer& answer = transform_answer(app);
  // The source's panel shows its own errors, but an embed may lack it.
  const std::vector<std::string>& embedded = app.state().view.embed.panels;
  const bool has_source = embedded.empty() || contains(embedded, "transform.source");
  if (answer.error && !(has_source && in_source(*answer.error)))
    error_banner(ui, column, "transform.error", answer, false);
  if (!answer.last) return;
  // These stay while the next answer is on its way, or the source would jump under the reader's typing.
  const TransformResult& result = answer.last->result;
  if (!result.legal()) {
    const Violation& violation = *result.steps.back().violation;
    step_banner(ui, column, app, violation.reduction ? "transform.reduction.notice" : "transform.violation",
                violation.step, violation_text(ui, violation, result),
                violation.reduction ? Tone::plain : Tone::danger);
  }
  warning_banners(ui, column, "transform.warning", result.warnings);
}

}  // namespace loopnest::inline ui
