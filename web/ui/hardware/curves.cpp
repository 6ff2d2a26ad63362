// One curve for each swept parameter, through the current machine, over bars that show where the energy goes.
#include <ranges>

#include "app/hardware/axes.hpp"
#include "ui/hardware/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float least_chart_width = 230;
constexpr float curve_height = 246;

struct Curve {
  std::size_t axis = 0;
  std::vector<std::size_t> points;
};

Curve curve_through(const SweepRequest& request, std::size_t axis, std::size_t point) {
  Curve curve{axis, std::vector<std::size_t>(request.vary[axis].values.size())};
  const std::size_t start = line_start(request, axis, point);
  for (std::size_t i = 0; i < curve.points.size(); ++i) curve.points[i] = start + i * axis_stride(request, axis);
  return curve;
}

void energy_legend(Ui& ui, Column& column, const Arch& arch) {
  Legend legend(ui, column);
  for (const EnergyShare& share : energy_shares(ui, arch, {}))
    legend.swatch(share.name, share.colour, {.level = share.level});
}

void bar(Ui& ui, const Box& strip, const Scale& y, const std::vector<EnergyShare>& shares) {
  const float width = std::min(strip.width * 0.62F, 44.0F);
  double sum = 0;
  for (const EnergyShare& share : std::views::reverse(shares)) {
    const float base = std::round(y.at(sum));
    sum += share.pj_per_mac;
    const float top = std::round(y.at(sum));
    const float seam = base - top > 4 ? 1 : 0;
    ui.draw.fill({centre(strip).x - width / 2, top, width, base - top - seam}, share.colour);
  }
}

// On two lines, "128" over "KB" or "8" over "×32", where one is too wide; and only as many as have room.
void value_labels(Ui& ui, const SweepAxis& axis, const std::vector<Box>& strips, std::optional<std::size_t> selected) {
  const auto parts = [&](const KnobValue& value) {
    const std::string text = value_text(axis.knob, value);
    const std::size_t at = std::min({text.find(' '), text.find("×"), text.size()});
    return std::array{text.substr(0, at), text.substr(text[at] == ' ' ? at + 1 : at)};
  };
  const auto whole = [&](const KnobValue& value) { return value_text(axis.knob, value); };
  const bool broken = widest(axis.values, font::small_strong, whole) + 4 > strips.front().width;
  float widest_part = 0;
  for (const KnobValue& value : axis.values)
    widest_part = std::max(widest_part, widest(parts(value), font::small_strong));
  const auto every = static_cast<std::size_t>(std::ceil((widest_part + 2) / strips.front().width));
  for (std::size_t i = selected.value_or(0) % every; i < strips.size(); i += every) {
    const Font font = selected == i ? font::small_strong : font::small;
    const Colour colour = selected == i ? ui.theme.accent : ui.theme.muted;
    const Point at{centre(strips[i]).x, bottom(strips[i]) + 11};
    const auto lines = broken ? parts(axis.values[i]) : std::array{whole(axis.values[i]), std::string()};
    ui.draw.text(at, lines[0], font, colour, Align::centre);
    ui.draw.text(Point{at.x, at.y + 13}, lines[1], font, colour, Align::centre);
  }
}

// The first of the best, or nothing if all are alike.
std::optional<std::size_t> best_of(const std::vector<std::optional<Amount>>& values, SweepMeasure measure) {
  const double sign = measure == SweepMeasure::utilization ? -1 : 1;
  std::optional<std::size_t> best;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::optional<Amount>& value = values[i];
    if (!value) continue;
    if (sign * value->value < least) best = i;
    least = std::min(least, sign * value->value);
    most = std::max(most, sign * value->value);
  }
  return most - least > tie_tolerance * std::abs(least) ? best : std::nullopt;
}

// A figure steps aside from a line that climbs steeply next to it.
float label_shift(const std::vector<Point>& line, std::size_t at) {
  const auto steep = [&](std::size_t other) {
    return line[at].y - line[other].y > 0.55F * std::abs(line[at].x - line[other].x);
  };
  return (at > 0 && steep(at - 1) ? 7.0F : 0) - (at + 1 < line.size() && steep(at + 1) ? 7.0F : 0);
}

void totals(Ui& ui, const std::vector<Box>& strips, const Scale& y, const std::vector<std::optional<Amount>>& values,
            SweepMeasure measure) {
  const std::optional<std::size_t> best = best_of(values, measure);
  std::vector<Point> line;
  bool roomy = true;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::optional<Amount>& value = values[i];
    if (!value) continue;
    line.push_back({centre(strips[i]).x, y.at(value->value)});
    roomy = roomy && text_width(measure_text(*value, measure), font::small) + 3 <= strips[i].width;
  }
  if (line.size() > 1) ui.draw.line(line, ui.theme.accent, 1.8F);
  std::size_t at = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::optional<Amount>& value = values[i];
    if (!value) continue;
    const Point point = line[at];
    const float shift = label_shift(line, at++);
    if (strips[i].width >= 10 || best == i) {
      ui.draw.dot(point, best == i ? 6 : 4.5F, ui.theme.card);
      ui.draw.dot(point, best == i ? 4.5F : 3, best == i ? ui.theme.good : ui.theme.accent);
    }
    if (!roomy && best != i) continue;
    ui.draw.text(Point{point.x + shift, point.y - 15}, measure_text(*value, measure),
                 best == i ? font::small_strong : font::small, best == i ? ui.theme.good : ui.theme.ink, Align::centre);
  }
}

void draw_curve(Ui& ui, App& app, const Sweep& sweep, const Curve& curve, const Box& plot, const Scale& y) {
  const SweepRequest& request = sweep.request;
  const SweepMeasure measure = app.state().view.hardware.measure;
  const SweepAxis& axis = request.vary[curve.axis];
  const std::string parameter = axis_title(ui, axis, request.study.arch);
  const std::string others = point_name(ui, request, curve.points.front(), {curve.axis});
  const std::string title =
      others.empty() ? parameter : ui.text("hardware.curves.at", {{"parameter", parameter}, {"others", others}});

  Marks marks{"curve." + std::to_string(curve.axis), title, plot};
  marks.boxes.reserve(curve.points.size());
  for (std::size_t i = 0; i < curve.points.size(); ++i) marks.boxes.push_back(cell(plot, i, curve.points.size()));
  Pick pick;
  ui.group({.id = marks.id, .label = title, .box = plot},
           [&] { pick = pick_point(ui, app, sweep, marks, curve.points); });

  const std::optional<std::size_t> current = current_point(app, request);
  std::optional<std::size_t> selected;
  std::vector<std::optional<Amount>> values(curve.points.size());
  for (std::size_t i = 0; i < curve.points.size(); ++i) {
    const Box& strip = marks.boxes[i];
    if (curve.points[i] == current) selected = i;
    if (selected == i || pick.pointed == i) {
      ui.draw.fill(strip, faded(selected == i ? ui.theme.accent : ui.theme.muted, 0.1F), 4);
    }
    const SweepPoint* const point = solved_point(sweep, curve.points[i]);
    if (point == nullptr) {
      const char* const mark = curve.points[i] < sweep.result.points.size() ? "×" : "…";
      if (strip.width >= 12)
        ui.draw.text(Point{centre(strip).x, bottom(strip) - 12}, mark, font::body, ui.theme.muted, Align::centre);
      continue;
    }
    const Amount value = measure_of(sweep, *point, measure);
    values[i] = value;
    bar(ui, strip, y,
        measure == SweepMeasure::energy ? energy_shares(ui, request.study.arch, point->total)
                                        : std::vector<EnergyShare>{{{}, faded(ui.theme.neutral, 0.55F), value.value}});
  }
  totals(ui, marks.boxes, y, values, measure);
  ui.draw.horizontal(plot.x, right(plot), bottom(plot), ui.theme.border);
  value_labels(ui, axis, marks.boxes, selected);
  ui.draw.text({plot.x - 8, bottom(plot) + 33, plot.width + 16, 18}, title, font::small, ui.theme.muted, Align::centre);
}

// Side by side over one axis of values.
void curve_row(Ui& ui, App& app, const Sweep& sweep, std::span<const Curve> curves, Box box, double most) {
  const SweepMeasure measure = app.state().view.hardware.measure;
  const float margin = measure == SweepMeasure::energy && most < 100 ? narrow_y_axis_width : y_axis_width + 4;
  cut_left(box, margin);
  cut_bottom(box, 50);
  // The top leaves room for the tallest bar's figure.
  const Scale y{0, most, bottom(box), box.y + 26};
  y_axis(ui, box, y, measure_title(ui, measure),
         std::array<TickText, 3>{plain, abbreviated, percent}.at(static_cast<std::size_t>(measure)), margin);
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const Box plot = cell(box, i, curves.size(), 20);
    if (i > 0) ui.draw.fill({plot.x - 20, plot.y, 20, plot.height + 1}, ui.theme.card);
    draw_curve(ui, app, sweep, curves[i], plot, y);
  }
}

}  // namespace

void curves_panel(Ui& ui, Column& column, App& app) {
  const SweepMeasure measure = app.state().view.hardware.measure;
  const Box aside = beside_heading(column, heading(ui, column, "hardware.curves"), 216);
  const auto pressed = one_of(ui, aside, "hardware.measure.", sweep_measure_names, measure);
  if (pressed) app.edit([&](State& state) { state.view.hardware.measure = *pressed; });
  const Sweep* const sweep = shown(ui, column, app, ask_sweep(app), curve_height + 42);
  if (sweep == nullptr) return;
  const SweepRequest& request = sweep->request;
  paragraph(ui, column, "curves.about", ui.text("hardware.curves.about"));
  column.y += 4;
  if (measure == SweepMeasure::energy) energy_legend(ui, column, request.study.arch);
  column.y += 6;

  const std::size_t through = nearest_point(request, app.state().request.arch);
  std::vector<Curve> curves;
  double most = 0;
  for (std::size_t axis = 0; axis < request.vary.size(); ++axis) {
    curves.push_back(curve_through(request, axis, through));
    for (const std::size_t index : curves.back().points) {
      if (const SweepPoint* const point = solved_point(*sweep, index))
        most = std::max(most, measure_of(*sweep, *point, measure).value);
    }
  }
  if (most <= 0 || measure == SweepMeasure::utilization) most = 1;
  const auto per_row = std::max<std::size_t>(static_cast<std::size_t>(column.width / least_chart_width), 1);
  for (std::size_t first = 0; first < curves.size(); first += per_row) {
    const auto row = std::span(curves).subspan(first, std::min(per_row, curves.size() - first));
    const bool only = row.size() == curves.size();
    curve_row(ui, app, *sweep, row,
              only ? column.take_rest(curve_height)
                   : column.take(curve_height - 24, row.back().axis + 1 < curves.size() ? 14 : 0),
              most);
  }
}

}  // namespace loopnest::inline ui
