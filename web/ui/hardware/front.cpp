// The machines of the sweep that no other beats in energy, cycles and on-chip bytes together.

#include "ui/hardware/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float front_height = 264;

// The chart has room for two of the three costs. The size of a dot shows the third.
struct Costs {
  std::size_t point = 0;
  double across = 0;
  double energy = 0;
  double third = 0;
  bool pareto = false;
};

// From left to right.
std::vector<Costs> costs_of(const Sweep& sweep, bool by_cycles) {
  std::vector<Costs> all;
  for (std::size_t i = 0; i < sweep.result.points.size(); ++i) {
    const SweepPoint* const point = solved_point(sweep, i);
    if (point == nullptr) continue;
    all.push_back({i, point->on_chip_bytes, point->total.pj_per_mac(), point->total.cycles, point->pareto});
    if (by_cycles) std::swap(all.back().across, all.back().third);
  }
  std::ranges::sort(all, {}, [](const Costs& one) { return std::pair(one.across, one.energy); });
  return all;
}

std::pair<double, double> extent(const std::vector<Costs>& all, double Costs::* cost) {
  const auto [least, most] = std::ranges::minmax(all, {}, cost);
  return {least.*cost, most.*cost};
}

// Every machine lies on these steps, or above and to the right of them.
void steps(Ui& ui, const Box& plot, const std::vector<Box>& dots) {
  std::vector<Point> line{{centre(dots.front()).x, plot.y}, centre(dots.front())};
  const auto run_to = [&](float x) {
    ui.draw.fill({line.back().x, plot.y, x - line.back().x, line.back().y - plot.y}, faded(ui.theme.accent, 0.07F));
    line.push_back({x, line.back().y});
  };
  for (const Box& dot : dots) {
    if (centre(dot).y <= line.back().y) continue;
    run_to(centre(dot).x);
    line.push_back(centre(dot));
  }
  run_to(right(plot));
  ui.draw.line(line, faded(ui.theme.accent, 0.55F), 1.5F);
}

void chart(Ui& ui, App& app, const Sweep& sweep, const std::vector<Costs>& all, const Box& box) {
  const bool by_cycles = app.state().view.hardware.front_by_cycles;
  const Box plot = plot_in(box, 12);
  const auto [left, most_across] = extent(all, &Costs::across);
  const auto [least_pj, most_pj] = extent(all, &Costs::energy);
  const auto [least_third, most_third] = extent(all, &Costs::third);
  const Scale x = (by_cycles ? padded_scale : bytes_scale)(left, most_across, plot.x, right(plot));
  const Scale y = padded_scale(least_pj, most_pj, bottom(plot), plot.y);
  const Scale radius{std::max(least_third, 1.0), most_third, 3.5F, most_third > 1.1 * least_third ? 7 : 3.5F, true};
  x_axis(ui, plot, x, ui.text(by_cycles ? "hardware.axis.cycles" : "hardware.axis.bytes"),
         by_cycles ? abbreviated : bytes_tick);
  y_axis(ui, plot, y, measure_title(ui, SweepMeasure::energy), plain);

  Marks marks{.id = "front", .title = ui.text("panel.hardware.front"), .plot = plot, .scattered = true};
  const auto points = mapped(all, &Costs::point);
  marks.boxes = mapped(all, [&](const Costs& one) {
    const float size = radius.at(std::max(one.third, 1.0));
    return inset({x.at(one.across), y.at(one.energy), 0, 0}, -size, -size);
  });
  steps(ui, plot, marks.boxes);
  for (const bool pareto : {false, true}) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Box& dot = marks.boxes[i];
      if (all[i].pareto != pareto) continue;
      if (pareto) ui.draw.dot(centre(dot), dot.width / 2 + 0.5F, ui.theme.accent);
      if (!pareto) ui.draw.ring(centre(dot), dot.width / 2, ui.theme.neutral, 1.3F);
    }
  }
  const Pick pick = pick_point(ui, app, sweep, marks, points);
  const std::optional<std::size_t> current = current_point(app, sweep.request);
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (points[i] != current && pick.pointed != i) continue;
    ui.draw.ring(centre(marks.boxes[i]), marks.boxes[i].width / 2 + 4,
                 points[i] == current ? ui.theme.ink : ui.theme.muted, 1.5F);
  }
}

}  // namespace

void front_panel(Ui& ui, Column& column, App& app) {
  const bool by_cycles = app.state().view.hardware.front_by_cycles;
  Box beside = heading(ui, column, "hardware.front");
  const auto pressed = segmented(ui, cut_right(beside, std::min(beside.width, 128.0F)),
                                 {{"front.bytes", ui.text("hardware.front.bytes"), !by_cycles},
                                  {"front.cycles", ui.text("hardware.measure.cycles"), by_cycles}});
  if (pressed) app.edit([&](State& state) { state.view.hardware.front_by_cycles = *pressed == 1; });

  const SweepAnswer& answer = ask_sweep(app);
  const std::vector<Costs> all = answer.last ? costs_of(*answer.last, by_cycles) : std::vector<Costs>{};
  if (!may_show(ui, column, app, answer, !all.empty(), front_height + 60)) return;
  const auto [least, most] = extent(all, &Costs::third);
  const char* const sized = by_cycles ? "hardware.front.by_bytes" : "hardware.front.by_cycles";
  const std::string summary =
      ui.text(most > 1.1 * least ? sized : "hardware.front.summary",
              {{"front", Count{std::ranges::count_if(all, &Costs::pareto)}}, {"all", Count{std::ssize(all)}}});
  paragraph(ui, column, "front.summary", as_far_as_known(ui, summary, is_proven(*answer.last)));
  column.y += 10;
  chart(ui, app, *answer.last, all, column.take_rest(front_height));
}

}  // namespace loopnest::inline ui
