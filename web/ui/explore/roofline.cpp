// The roofline: MACs a cycle against MACs a word, with a point for each level and a slope for each bandwidth.

#include "ui/explore/panels.hpp"

namespace loopnest::inline ui {
namespace {

struct Roofline {
  const Arch& arch;
  const Evaluation& best;
  double peak = 0;
  double reached = 0;
  std::vector<LevelId> levels;  // those that are accessed, from left to right
  Box plot;
  Scale x;
  Scale y;

  [[nodiscard]] Point at(double intensity, double rate) const { return {x.at(intensity), y.at(rate)}; }
};

Roofline lay_out(const Arch& arch, const Evaluation& best, const Box& plot) {
  const double peak = peak_macs_per_cycle(best, arch);
  Roofline chart{arch, best, peak, macs_per_cycle(best, arch), {}, plot};
  double least = HUGE_VAL;
  double most = 0;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    const LevelCost& cost = best.levels[id];
    if (cost.accesses == 0) continue;
    chart.levels.push_back(id);
    least = std::min(least, cost.intensity);
    most = std::max({most, cost.intensity, cost.bandwidth ? peak / *cost.bandwidth : 0});
  }
  std::ranges::stable_sort(chart.levels, {}, [&](LevelId id) { return best.levels[id].intensity; });
  chart.x = {least / 4, most * 4, plot.x, right(plot), true};
  chart.y = {chart.reached / 20, peak * std::pow(20 * peak / chart.reached, 0.14), bottom(plot), plot.y, true};
  return chart;
}

Colour level_colour(const Ui& ui, const Roofline& chart, LevelId id) {
  if (ui.lit().level == id) return ui.theme.accent;
  return chart.best.bottleneck == id ? ui.theme.danger : ui.theme.level(chart.arch, id);
}

void roofs(Ui& ui, const Roofline& chart) {
  const Point corner = chart.at(chart.x.most, chart.peak);
  ui.draw.line({{chart.plot.x, corner.y}, corner}, ui.theme.muted, 2);
  ui.draw.text(Point{corner.x, corner.y - 14},
               ui.text(chart.best.steps > chart.best.compute_cycles ? "roofline.peak.skipping" : "roofline.peak",
                       {{"units", grouped(chart.arch.mac_units())}}),
               font::small, ui.theme.muted, Align::right);
  float rise = -5;
  for (const LevelId id : chart.levels) {
    const std::optional<double> bandwidth = chart.best.levels[id].bandwidth;
    if (!bandwidth) continue;
    const double from = std::max(chart.x.least, chart.y.least / *bandwidth);
    const double ridge = chart.peak / *bandwidth;
    if (from >= ridge) continue;
    const Point foot = chart.at(from, from * *bandwidth);
    const Point top = chart.at(ridge, chart.peak);
    ui.draw.line({foot, top}, level_colour(ui, chart, id), 2);
    // Each name stands a line higher than the last, in case two slopes are close.
    const float part = std::min(1.0F, (rise += 15) / (foot.y - top.y));
    ui.draw.text(Point{std::lerp(foot.x, top.x, part) + 10, std::lerp(foot.y, top.y, part)},
                 elided(chart.arch.levels[id].name, font::small, 60), font::small, ui.theme.muted);
  }
  ui.draw.dashed(chart.at(chart.x.least, chart.reached), chart.at(chart.x.most, chart.reached), ui.theme.accent);
}

// Gives what the points say, in words.
std::string points(Ui& ui, const Roofline& chart) {
  std::vector<float> row_ends;  // names that would collide go a row lower
  std::vector<std::string> sentences;
  for (const LevelId id : chart.levels) {
    const LevelCost& cost = chart.best.levels[id];
    const Point at = chart.at(cost.intensity, chart.reached);
    const std::string name = elided(chart.arch.levels[id].name, font::small_strong, 70);
    const float width = text_width(name, font::small_strong) + 8;
    auto row = std::ranges::find_if(row_ends, [&](float end) { return end <= at.x - width / 2; });
    if (row == row_ends.end()) row = row_ends.insert(row, 0);
    *row = at.x + width / 2;
    const Box tag{at.x - width / 2, at.y + 10 + 17 * static_cast<float>(row - row_ends.begin()), width, 16};
    ui.draw.fill(tag, faded(ui.theme.card, 0.85F), 4);
    ui.draw.text(centre(tag), name, font::small_strong, chart.best.bottleneck == id ? ui.theme.danger : ui.theme.ink,
                 Align::centre);
    marker(ui, at, level_colour(ui, chart, id));

    const MessageArgs args{{"level", chart.arch.levels[id].name},
                           {"intensity", plain(cost.intensity)},
                           {"bandwidth", plain(cost.bandwidth.value_or(0))},
                           {"allowed", plain(cost.intensity * cost.bandwidth.value_or(0))}};
    sentences.push_back(ui.text(cost.bandwidth ? "roofline.limited" : "roofline.point", args));
    if (ui.pointing({at.x - 9, at.y - 9, 18, 18}, {.level = id}) || ui.pointing(tag, {.level = id})) {
      ui.explain({}, sentences.back());
    }
  }
  return joined(sentences, " ");
}

}  // namespace

void roofline_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "roofline");
  const auto* const solved = shown(ui, column, app, app.shown(), 300);
  if (solved == nullptr) return;
  const Arch& arch = solved->request.arch;
  const Evaluation& best = solved->result.best;
  const bool limited =
      std::ranges::any_of(best.levels, [](const LevelCost& cost) { return cost.bandwidth.has_value(); });
  const std::string reached = plain(macs_per_cycle(best, arch));
  paragraph(ui, column, "roofline.note", ui.text(limited ? "roofline.note" : "roofline.flat", {{"reached", reached}}));
  column.y += 8;

  const Box box = column.take_rest(250);
  const Box plot = plot_in(box, 14);
  const Roofline chart = lay_out(arch, best, plot);
  x_axis(ui, plot, chart.x, ui.text("roofline.x"), number_tick);
  y_axis(ui, plot, chart.y, ui.text("roofline.y"), number_tick);
  roofs(ui, chart);
  describe_chart(ui, "roofline.chart", box, ui.text("panel.roofline"), points(ui, chart));
}

}  // namespace loopnest::inline ui
