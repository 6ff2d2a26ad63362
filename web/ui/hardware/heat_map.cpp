// Every combination of the first two swept parameters.

#include "app/hardware/axes.hpp"
#include "ui/hardware/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float grid_height = 284;

// Row by row from the top, which has the second axis's last value. Further axes stay nearest to the machine.
std::vector<std::size_t> grid_points(const SweepRequest& request, const Arch& arch) {
  const std::size_t start = line_start(request, 1, line_start(request, 0, nearest_point(request, arch)));
  std::vector<std::size_t> points;
  for (std::size_t row = request.vary[1].values.size(); row-- > 0;) {
    for (std::size_t col = 0; col < request.vary[0].values.size(); ++col) {
      points.push_back(start + col * axis_stride(request, 0) + row * axis_stride(request, 1));
    }
  }
  return points;
}

// Less is better.
double cost_of(const Sweep& sweep, const SweepPoint& point, SweepMeasure measure) {
  const double value = std::max(measure_of(sweep, point, measure).value, 1e-12);
  return measure == SweepMeasure::utilization ? 1 / value : value;
}

float widest_value(const SweepAxis& axis) {
  return widest(axis.values, font::small, [&](const KnobValue& value) { return value_text(axis.knob, value); });
}

// Draws the axes around the grid, and gives its cells.
std::vector<Box> lay_out(Ui& ui, Box& box, const SweepRequest& request) {
  const Colour muted = ui.theme.muted;
  const SweepAxis& across = request.vary[0];
  const SweepAxis& up = request.vary[1];
  const Box side = cut_left(box, std::min(widest_value(up), 80.0F) + 26);
  cut_bottom(box, x_axis_height - 2);
  ui.draw.text_upwards({side.x + 6, centre(box).y}, axis_title(ui, up, request.study.arch), font::small, muted);
  ui.draw.text(Point{centre(box).x, bottom(box) + 28}, axis_title(ui, across, request.study.arch), font::small, muted,
               Align::centre);

  const std::size_t cols = across.values.size();
  const std::size_t rows = up.values.size();
  const float gap = std::max(cols, rows) > 24 ? 0 : 2;
  const float pitch = (box.height + gap) / static_cast<float>(rows);
  const auto every_row = static_cast<std::size_t>(std::ceil(14 / pitch));
  const auto every_col =
      static_cast<std::size_t>(std::ceil((widest_value(across) + 3) * static_cast<float>(cols) / box.width));
  std::vector<Box> cells;
  cells.reserve(rows * cols);
  Box rest = box;
  for (std::size_t row = rows; row-- > 0;) {
    const Box line = cut_top(rest, pitch - gap, gap);
    for (std::size_t col = 0; col < cols; ++col) cells.push_back(cell(line, col, cols, gap));
    if (row % every_row > 0) continue;
    ui.draw.text(Point{line.x - 6, centre(line).y}, value_text(up.knob, up.values[row]), font::small, muted,
                 Align::right);
  }
  for (std::size_t col = 0; col < cols; col += every_col) {
    ui.draw.text(Point{centre(cells[col]).x, bottom(box) + 11}, value_text(across.knob, across.values[col]),
                 font::small, muted, Align::centre);
  }
  return cells;
}

}  // namespace

void heat_map_panel(Ui& ui, Column& column, App& app) {
  const SweepMeasure measure = app.state().view.hardware.measure;
  ui.draw.text(heading(ui, column, "hardware.heat"), measure_title(ui, measure), font::small, ui.theme.muted,
               Align::right);
  const SweepAnswer& answer = ask_sweep(app);
  if (!may_show(ui, column, app, answer, answer.last && answer.last->request.vary.size() > 1, grid_height + 26)) return;
  const Sweep& sweep = *answer.last;
  const std::vector<std::size_t> points = grid_points(sweep.request, app.state().request.arch);
  if (const std::string others = point_name(ui, sweep.request, points.front(), {0, 1}); !others.empty()) {
    paragraph(ui, column, "heat.others", ui.text("hardware.heat.at", {{"others", others}}));
    column.y += 6;
  }
  double least = HUGE_VAL;
  double most = 0;
  for (const std::size_t index : points) {
    const SweepPoint* const point = solved_point(sweep, index);
    if (point == nullptr) continue;
    least = std::min(least, cost_of(sweep, *point, measure));
    most = std::max(most, cost_of(sweep, *point, measure));
  }
  // A few bad machines must not flatten the rest, nor a tiny difference look large.
  const double palest = std::clamp(most / least, 1.25, 2.0);

  Box box = column.take_rest(grid_height + 26);
  Box below = cut_bottom(box, 20, 4);
  Marks marks{"heat", ui.text("panel.hardware.heat")};
  marks.boxes = lay_out(ui, box, sweep.request);
  marks.plot = box;
  cut_left(below, box.x - below.x);
  heat_legend(ui, below, ui.text("hardware.heat.best"), ui.text("hardware.heat.worse", {{"ratio", plain(palest)}}));

  for (std::size_t i = 0; i < points.size(); ++i) {
    const SweepPoint* const point = solved_point(sweep, points[i]);
    if (point == nullptr) {
      heat_cell(ui, marks.boxes[i], points[i] < sweep.result.points.size() ? "×" : "…", std::nullopt);
      continue;
    }
    heat_cell(ui, marks.boxes[i], measure_text(measure_of(sweep, *point, measure), measure),
              1 - std::log(cost_of(sweep, *point, measure) / least) / std::log(palest));
  }
  const Pick pick = pick_point(ui, app, sweep, marks, points);
  const std::optional<std::size_t> current = current_point(app, sweep.request);
  for (std::size_t i = 0; i < points.size(); ++i)
    heat_outline(ui, marks.boxes[i], points[i] == current, pick.pointed == i);
}

}  // namespace loopnest::inline ui
