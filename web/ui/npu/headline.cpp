// How long the model says that the plan takes, and what is wrong with it.

#include "api/codec/chip.hpp"
#include "ui/npu/panels.hpp"
#include "ui/parts/key_figures.hpp"

namespace loopnest::inline ui {
namespace {

using Solved = Answer<MatmulRequest>::Solved;

// A chip that has a preset's name but not its figures says so.
std::string chip_title(const Ui& ui, const Chip& chip) {
  const bool edited = std::ranges::any_of(
      chip_presets(), [&](const ChipPreset& preset) { return preset.chip.name == chip.name && preset.chip != chip; });
  return edited ? ui.text("chip.edited", {{"chip", chip.name}}) : chip.name;
}

std::string product_text(const Solved& solved) { return gemm_text(solved.result.shape, solved.result.shape.g > 1); }

std::vector<KeyFigure> figures_of(const Ui& ui, const Solved& solved) {
  const PlanScore& score = solved.result.score;
  const MatmulBound bound = score.seconds.bound();
  const MessageArgs args{{"tflops", significant(score.flops_per_second / 1e12)},
                         {"peak", rated(significant(solved.result.roofline.peak_flops / 1e12), solved.request)},
                         {"flops", abbreviated(solved.result.shape.flops())},
                         {"time", duration_text(score.seconds.total)},
                         {"floor", rated(duration_text(solved.result.roofline.seconds), solved.request)},
                         {"shape", product_text(solved)},
                         {"chip", chip_title(ui, solved.request.chip)}};
  const std::string limit = "npu.bound." + std::string(name_of(bound, matmul_bound_names));
  const auto rated_figure = [&](const char* id, const std::string& value, const std::string& text, bool poor) {
    KeyFigure figure = key_figure(ui, id, rated(value, solved.request), ui.text(text + ".unit"), text, args, poor);
    const std::string assumed = assumed_text(ui, solved.request.chip, solved.request.types);
    if (!assumed.empty()) figure.why += "\n" + assumed;
    return figure;
  };
  return {rated_figure("time", duration_text(score.seconds.total), "npu.time", false),
          rated_figure("utilization", percent(score.utilization), "npu.peak", score.utilization < 0.5),
          {"bound", bound_name(ui, bound), ui.text("npu.bound.unit"), ui.text("npu.bound.note", args),
           ui.text(limit + ".why"), ui.theme.ink}};
}

KeyFigure verdict_of(const Ui& ui, const Answer<MatmulRequest>& answer) {
  if (answer.error) return failed_verdict(ui, *answer.error);
  const auto& [request, result] = *answer.last;
  const PlanScore& best = result.best.score;
  if (!result.score.fits()) {
    return verdict_figure(ui.text("npu.overflows"), plan_label(ui, result.score.plan),
                          ui.text(result.score.problems.front()), ui.theme.danger);
  }
  const double ratio = result.score.seconds.total / best.seconds.total;
  const MessageArgs args{{"ratio", times(ratio)},
                         {"plan", plan_label(ui, best.plan)},
                         {"time", rated(duration_text(best.seconds.total), request)}};
  if (ratio > 1 + tie_tolerance) {
    const char* const id = ratio < 1.005 ? "npu.nearly" : "npu.slower";
    return verdict_figure(ui.text(id, args), ui.text("npu.slower.note", args), ui.text("npu.slower.why", args),
                          ui.theme.accent);
  }
  const std::string id = result.best.optimal ? "npu.fastest" : "npu.unproven";
  return verdict_figure(ui.text(id), plan_label(ui, result.score.plan), ui.text(id + ".why"),
                        result.best.optimal ? ui.theme.good : ui.theme.warning);
}

}  // namespace

void matmul_headline_panel(Ui& ui, Column& column, App& app) {
  const Answer<MatmulRequest>& answer = matmul_answer(app);
  if (!answer.last) return key_figures(ui, column, app, answer, {}, {});
  KeyFigure verdict = verdict_of(ui, answer);
  // A narrow headline has only this note, and a whole network may be on show below it.
  if (column.width < wide_headline && !answer.error)
    verdict.note = ui.text("npu.product", {{"shape", product_text(*answer.last)}});
  key_figures(ui, column, app, answer, figures_of(ui, *answer.last), verdict);
}

void matmul_notices_panel(Ui& ui, Column& column, App& app) {
  const Answer<MatmulRequest>& answer = matmul_answer(app);
  error_banner(ui, column, "npu.error", answer, answer.last.has_value());
  if (!answer.last) return;
  for (const Message& note : answer.last->result.notes) {
    // The headline and the times say that themselves.
    if (note.code != "matmul_is_a_model") banner(ui, column, "npu.note." + note.code, ui.text(note), Tone::plain);
  }
}

void matmul_rules_panel(Ui& ui, Column& column, App& app) {
  const Box aside = heading(ui, column, "npu.rules");
  const Solved* const solved = shown(ui, column, app, matmul_answer(app), 20);
  if (solved == nullptr) return;
  const std::vector<Message>& warnings = solved->result.score.warnings;
  const std::string summary = warnings.empty() ? ui.text("npu.rules.kept")
                                               : ui.text("npu.rules.broken", {{"count", Count{std::ssize(warnings)}}});
  caption(ui, {.id = "npu.rules.summary", .value = summary, .box = aside, .hint = ui.text("npu.rules.hint")},
          font::small, warnings.empty() ? ui.theme.good : ui.theme.muted);
  if (ui.pointing(aside)) ui.explain({}, ui.text("npu.rules.hint"));
  column.y -= control_gap;
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    bullet(ui, column, "npu.rule." + std::to_string(i + 1), ui.text(warnings[i]), ui.theme.warning, font::small);
  }
}

}  // namespace loopnest::inline ui
