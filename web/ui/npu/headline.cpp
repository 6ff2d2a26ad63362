// How long the model says that the plan takes, and what is wrong with it.
#include <algorithm>

#include "npu/duration.hpp"
#include "ui/npu/common.hpp"
#include "ui/npu/panels.hpp"
#include "ui/panels/common.hpp"
#include "ui/panels/key_figures.hpp"

namespace loopnest {
namespace {

using Solved = Answer<MatmulRequest>::Solved;

std::vector<KeyFigure> figures_of(const Ui& ui, const Solved& solved) {
  const Theme& theme = ui.theme();
  const PlanScore& score = solved.result.score;
  const MatmulBound bound = score.seconds.bound();
  const MessageArgs args{{"tflops", significant(score.flops_per_second / 1e12)},
                         {"peak", significant(solved.result.roofline.peak_flops / 1e12)},
                         {"flops", abbreviated(solved.result.shape.flops())},
                         {"time", duration_text(score.seconds.total)},
                         {"floor", duration_text(solved.result.roofline.seconds)},
                         {"chip", solved.request.chip.name}};
  const std::string limit = "npu.bound." + std::string(name_of(bound, matmul_bound_names));
  return {{"time", duration_text(score.seconds.total), ui.text("npu.time.unit"), ui.text("npu.time.note", args),
           ui.text("npu.time.why", args), theme.ink},
          {"utilization", percent(score.utilization), ui.text("npu.peak.unit"), ui.text("npu.peak.note", args),
           ui.text("npu.peak.why", args), score.utilization < 0.5 ? theme.warning : theme.ink},
          {"bound", bound_name(ui, bound), ui.text("npu.bound.unit"), ui.text("npu.bound.note", args),
           ui.text(limit + ".why"), theme.ink}};
}

KeyFigure verdict_of(const Ui& ui, const Answer<MatmulRequest>& answer) {
  const Theme& theme = ui.theme();
  if (answer.error) {
    return {"proof", ui.text("result.none"), "", ui.text("headline.kept"), ui.text(*answer.error), theme.danger};
  }
  const auto& [request, result] = *answer.last;
  const PlanScore& best = result.best.score;
  if (!result.score.fits()) {
    return {"proof",
            ui.text("npu.overflows"),
            "",
            plan_label(ui, result.score.plan),
            ui.text(result.score.problems.front()),
            theme.danger};
  }
  const double ratio = result.score.seconds.total / best.seconds.total;
  const MessageArgs args{
      {"ratio", times(ratio)}, {"plan", plan_label(ui, best.plan)}, {"time", duration_text(best.seconds.total)}};
  if (ratio > 1 + tie_tolerance) {
    const char* const id = ratio < 1.005 ? "npu.nearly" : "npu.slower";
    return {"proof",     ui.text(id, args), "", ui.text("npu.slower.note", args), ui.text("npu.slower.why", args),
            theme.accent};
  }
  const std::string id = result.best.optimal ? "npu.fastest" : "npu.unproven";
  return {"proof",
          ui.text(id),
          "",
          plan_label(ui, result.score.plan),
          ui.text(id + ".why"),
          result.best.optimal ? theme.good : theme.warning};
}

}  // namespace

void matmul_headline_panel(Ui& ui, Column& column, App& app) {
  const Answer<MatmulRequest>& answer = matmul_answer(app);
  if (answer.last) {
    key_figures(ui, column, app, answer, figures_of(ui, *answer.last), verdict_of(ui, answer));
  } else {
    key_figures(ui, column, app, answer, {}, {});
  }
}

void matmul_notices_panel(Ui& ui, Column& column, App& app) {
  const Answer<MatmulRequest>& answer = matmul_answer(app);
  if (answer.error && !is_mishap(*answer.error)) {
    const std::string reason = ui.text(*answer.error);
    banner(ui, column, "npu.error", answer.last ? ui.text("notice.kept", {{"reason", reason}}) : reason, Tone::danger);
  }
  if (!answer.last) return;
  for (const Message& note : answer.last->result.notes) {
    // The headline and the times say that themselves.
    if (note.code != "matmul_is_a_model") banner(ui, column, "npu.note." + note.code, ui.text(note), Tone::plain);
  }
}

void matmul_rules_panel(Ui& ui, Column& column, App& app) {
  const Box aside = heading(ui, column, "npu.rules", ui.text("panel.npu.rules"));
  const Solved* const solved = shown(ui, column, app, matmul_answer(app), 20);
  if (solved == nullptr) return;
  const std::vector<Message>& warnings = solved->result.score.warnings;
  const std::string summary = warnings.empty() ? ui.text("npu.rules.kept")
                                               : ui.text("npu.rules.broken", {{"count", Count{std::ssize(warnings)}}});
  ui.draw.text(aside, summary, font::small, warnings.empty() ? ui.theme().good : ui.theme().muted);
  ui.record({.id = "npu.rules.summary", .value = summary, .box = aside, .hint = ui.text("npu.rules.hint")});
  if (ui.pointing(aside)) ui.explain({}, ui.text("npu.rules.hint"));
  column.y -= control_gap;
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    Column inside{column.x + 14, column.y, column.width - 14};
    ui.draw.dot({column.x + 4, column.y + line_height(font::small) / 2}, 2.5F, ui.theme().warning);
    paragraph(ui, inside, "npu.rule." + std::to_string(i + 1), ui.text(warnings[i]), Tone::plain);
    column.y = inside.y + 2;
  }
}

}  // namespace loopnest
