// The trade between energy and time: the mappings that no other beats in both.

#include "ui/explore/panels.hpp"
#include "ui/parts/spread.hpp"

namespace loopnest::inline ui {
namespace {

using Front = Answer<ParetoRequest>::Solved;

double cycles_of(const Evaluation& point) { return real(point.cycles); }

std::string summary(Ui& ui, const Front& front) {
  const Evaluation& frugal = front.result.points.front();
  const Evaluation& fast = front.result.points.back();
  const bool lone = front.result.points.size() == 1;
  const std::string text = ui.text(lone ? "pareto.lone" : "pareto.summary",
                                   {{"count", static_cast<Count>(front.result.points.size())},
                                    {"speed", times(cycles_of(frugal) / cycles_of(fast))},
                                    {"extra", percent(frugal.total_pj > 0 ? fast.total_pj / frugal.total_pj - 1 : 0)}});
  return as_far_as_known(ui, text, front.result.optimal);
}

std::string point_text(const Ui& ui, const Evaluation& point) {
  return ui.text("pareto.point", {{"pj", significant(point.pj_per_mac)}, {"cycles", grouped(point.cycles)}});
}

void chart(Ui& ui, const Box& box, const Front& front, const Evaluation* current) {
  const std::vector<Evaluation>& points = front.result.points;
  const Box plot = plot_in(box, 22);
  // The axes reach the mapping on show, however far from the front it lies.
  const Evaluation& also = current == nullptr ? points.front() : *current;
  const Scale x = padded_scale(std::min(cycles_of(points.back()), cycles_of(also)),
                               std::max(cycles_of(points.front()), cycles_of(also)), plot.x, right(plot));
  const Scale y = padded_scale(std::min(points.front().pj_per_mac, also.pj_per_mac),
                               std::max(points.back().pj_per_mac, also.pj_per_mac), bottom(plot), plot.y);
  x_axis(ui, plot, x, ui.text("pareto.x"), cycles_tick);
  y_axis(ui, plot, y, ui.text("pareto.y"));
  const auto place = [&](const Evaluation& point) { return Point{x.at(cycles_of(point)), y.at(point.pj_per_mac)}; };

  // Every other mapping lies above and to the right of these steps.
  std::vector<Point> steps{{right(plot), place(points.front()).y}};
  for (const Evaluation& point : points) {
    const Point at = place(point);
    if (at.y != steps.back().y) steps.push_back({steps.back().x, at.y});
    ui.draw.fill({at.x, plot.y, steps.back().x - at.x, at.y - plot.y}, faded(ui.theme.accent, 0.08F));
    steps.push_back(at);
  }
  steps.push_back({steps.back().x, plot.y});
  ui.draw.line(steps, faded(ui.theme.accent, 0.55F), 1.5F);
  // The ring and its name may have that corner.
  if (place(also).y > plot.y + 34 || place(also).x < right(plot) - 90) {
    ui.draw.text(Point{right(plot) - 6, plot.y + 12}, ui.text("pareto.others"), font::small, ui.theme.muted,
                 Align::right);
  }
  for (const Evaluation& point : points) ui.draw.dot(place(point), 4, ui.theme.accent);

  if (current != nullptr) {
    const Point at = place(*current);
    const bool on_left = at.x < centre(plot).x;
    ui.draw.ring(at, 8, ui.theme.ink, 1.5F);
    ui.record({.id = "pareto.shown",
               .label = ui.text("pareto.shown"),
               .value = point_text(ui, *current),
               .box = {at.x - 8, at.y - 8, 16, 16}});
    ui.draw.text(Point{at.x + (on_left ? 12.0F : 8.0F), at.y + (on_left ? -12.0F : 18.0F)}, ui.text("pareto.shown"),
                 font::small, ui.theme.ink, on_left ? Align::left : Align::right);
  }

  const auto away = [&](const Evaluation& point) { return distance(place(point), ui.pointer()); };
  const Evaluation& nearest = *std::ranges::min_element(points, {}, away);
  if (!ui.pointing(plot) || away(nearest) > 28) return;
  const SearchRequest& request = front.request.search;
  ui.draw.dot(place(nearest), 6, ui.theme.accent);
  ui.explain(point_text(ui, nearest), mapping_text(nearest.mapping, request.workload, request.arch));
}

}  // namespace

void pareto_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "pareto");
  const Answer<ParetoRequest>& answer = pareto_front(app);
  const Front* const front = shown(ui, column, app, answer, 260);
  if (front == nullptr || front->result.points.empty()) return;
  paragraph(ui, column, "pareto.summary", summary(ui, *front));
  column.y += 10;
  const Box box = column.take_rest(210);
  const SearchAnswer& on_show = app.shown();
  chart(ui, box, *front, on_show.current && answer.current ? &on_show.last->result.best : nullptr);

  const std::vector<Evaluation>& points = front->result.points;
  describe_chart(ui, "pareto.chart", box, ui.text("panel.pareto"),
                 ui.text("pareto.range", {{"least_pj", significant(points.front().pj_per_mac)},
                                          {"most_cycles", grouped(points.front().cycles)},
                                          {"most_pj", significant(points.back().pj_per_mac)},
                                          {"least_cycles", grouped(points.back().cycles)}}));
}

}  // namespace loopnest::inline ui
