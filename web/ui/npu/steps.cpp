// Time against M: flat while the weights' trip from GM sets it, and then in steps, as tiles and waves fill.

#include "ui/npu/panels.hpp"

namespace loopnest::inline ui {
namespace {

using SweepPoints = std::vector<MatmulSweepPoint>;

const Answer<MatmulSweepRequest>& sweep_answer(App& app) {
  return app.answers().ask("npu.steps", MatmulSweepRequest{matmul_request(app.state()), {}}, Priority::shown);
}

const PlanScore& shown_score(const MatmulSweepPoint& point) { return point.held ? *point.held : point.best.score; }

struct StepsChart {
  const SweepPoints& points;
  Certainty rate;
  Scale x;
  Scale y;
  double unit = 1;  // of the vertical axis, in seconds

  [[nodiscard]] Point at(const MatmulSweepPoint& point, double seconds) const {
    return {x.at(real(point.m)), y.at(seconds / unit)};
  }
  [[nodiscard]] const MatmulSweepPoint& nearest(float pixel) const {
    return *std::ranges::min_element(points, {},
                                     [&](const MatmulSweepPoint& point) { return std::abs(at(point, 0).x - pixel); });
  }
  void curve(Ui& ui, double (*seconds)(const MatmulSweepPoint&), Colour colour, float stroke) const {
    // A line at a time, since a sharp corner of one long line grows a spike.
    for (std::size_t i = 1; i < points.size(); ++i) {
      ui.draw.line({at(points[i - 1], seconds(points[i - 1])), at(points[i], seconds(points[i]))}, colour, stroke);
    }
  }
};

std::string point_text(const Ui& ui, const StepsChart& chart, const MatmulSweepPoint& point) {
  const PlanScore& score = shown_score(point);
  return ui.text("npu.steps.point", {{"m", grouped(point.m)},
                                     {"time", with_mark(duration_text(score.seconds.total), chart.rate)},
                                     {"plan", plan_label(ui, score.plan)},
                                     {"tasks", grouped(score.tasks)},
                                     {"waves", grouped(score.waves)},
                                     {"bound", bound_name(ui, score.seconds.bound())}});
}

// A click or an arrow key moves M. A convolution's M is not one size, so it stays.
void pick_m(Ui& ui, App& app, const Box& plot, const StepsChart& chart, GemmShape shape) {
  const SweepPoints& points = chart.points;
  const auto own = std::ranges::lower_bound(points, shape.m, {}, &MatmulSweepPoint::m);
  if (own == points.end()) return;
  marker(ui, chart.at(*own, shown_score(*own).seconds.total), ui.theme.ink);
  const bool fixed_shape = ui.locked || app.state().npu.workload.kind != WorkloadKind::gemm;
  const Response response = ui.control({.id = "npu.steps.m",
                                        .role = Role::slider,
                                        .label = "M",
                                        .value = point_text(ui, chart, *own),
                                        .box = plot,
                                        .disabled = fixed_shape,
                                        .read_first = true});
  const Count index =
      std::clamp<Count>(own - points.begin() + response.steps, 0, static_cast<Count>(points.size()) - 1);
  Count wanted = response.steps == 0 ? shape.m : points[static_cast<std::size_t>(index)].m;
  if (ui.pointing(plot)) {
    const MatmulSweepPoint& point = chart.nearest(ui.pointer().x);
    ui.draw.ring(chart.at(point, shown_score(point).seconds.total), 5, ui.theme.ink, 1.5F);
    ui.explain({}, point_text(ui, chart, point));
    if (response.pressed) wanted = point.m;
  }
  if (wanted == shape.m) return;
  shape.m = wanted;
  app.edit([&](State& state) { set_matmul_shape(state, shape); });
}

}  // namespace

void npu_steps_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "npu.steps");
  const auto* const solved = shown(ui, column, app, sweep_answer(app), 320);
  if (solved == nullptr) return;
  const SweepPoints& points = solved->result.points;
  const MatmulRequest& matmul = solved->request.matmul;
  const bool by_hand = matmul.plan.has_value();
  paragraph(ui, column, "npu.steps.note", ui.text(by_hand ? "npu.steps.held" : "npu.steps.free"));
  assumed_note(ui, column, "npu.steps.assumed", matmul.chip, matmul.types);
  column.y += 2;
  Legend legend(ui, column);
  if (by_hand) legend.line(ui.text("npu.steps.yours"), ui.theme.warning);
  legend.line(ui.text("npu.steps.best"), ui.theme.accent);
  legend.line(ui.text("npu.steps.roofline"), ui.theme.neutral);
  column.y += 4;
  const Box box = column.take_rest(250);
  if (points.size() < 2) return;
  const Box plot = plot_in(box, 18);
  double longest = 0;
  for (const MatmulSweepPoint& point : points) {
    longest = std::max({longest, point.best.score.seconds.total, shown_score(point).seconds.total});
  }
  const bool brief = longest < 2e-3;
  const double unit = brief ? 1e-6 : 1e-3;
  const StepsChart chart{points,
                         rate_certainty(matmul.chip, matmul.types),
                         {0, real(points.back().m), plot.x, right(plot)},
                         {0, longest * 1.06 / unit, bottom(plot), plot.y},
                         unit};
  x_axis(ui, plot, chart.x, "M", abbreviated);
  y_axis(ui, plot, chart.y, with_mark(ui.text("npu.steps.y", {{"unit", brief ? "µs" : "ms"}}), chart.rate),
         number_tick);
  chart.curve(ui, [](const MatmulSweepPoint& point) { return point.roofline_seconds; }, ui.theme.neutral, 1.5F);
  chart.curve(ui, [](const MatmulSweepPoint& point) { return point.best.score.seconds.total; }, ui.theme.accent, 2);
  if (by_hand)
    chart.curve(
        ui, [](const MatmulSweepPoint& point) { return shown_score(point).seconds.total; }, ui.theme.warning, 2);
  describe_chart(ui, "npu.steps.chart", box, ui.text("panel.npu.steps"),
                 point_text(ui, chart, points.front()) + " " + point_text(ui, chart, points.back()));
  pick_m(ui, app, plot, chart, gemm_shape(matmul.workload));
}

DataTable npu_steps_table(App& app) { return table_of(sweep_answer(app)); }

}  // namespace loopnest::inline ui
