// The least DRAM traffic that any mapping reaches with a buffer of each size, beside the traffic that none can avoid.
#include <algorithm>
#include <cmath>

#include "app/machine_edits.hpp"
#include "model/names.hpp"
#include "ui/hardware/panels.hpp"
#include "ui/hardware/points.hpp"
#include "ui/kit/chart.hpp"

namespace loopnest {
namespace {

using Traffic = Answer<TrafficRequest>::Solved;

constexpr float traffic_height = 264;
constexpr LevelId buffer = 1;

MessageArgs point_args(const Traffic& traffic, const TrafficPoint& point) {
  const Arch& arch = traffic.request.study.arch;
  const auto word = static_cast<double>(arch.word_bytes);
  return {{"level", arch.levels[buffer].name},
          {"size", bytes_text(point.bytes)},
          {"words", abbreviated(point.words)},
          {"traffic", bytes_tick(point.words * word)},
          {"compulsory", bytes_tick(traffic.result.compulsory_words * word)},
          {"ratio", times(point.words / traffic.result.compulsory_words)}};
}

std::string summary(const Ui& ui, const Traffic& traffic, const std::vector<TrafficPoint>& points) {
  const auto enough = std::ranges::find_if(points, [&](const TrafficPoint& point) {
    return point.words <= traffic.result.compulsory_words * (1 + tie_tolerance);
  });
  if (enough == points.end()) return ui.text("hardware.traffic.above", point_args(traffic, points.back()));
  return ui.text("hardware.traffic.enough", point_args(traffic, *enough));
}

void chart(Ui& ui, App& app, const Traffic& traffic, const std::vector<TrafficPoint>& points, const Box& box) {
  const Theme& theme = ui.theme();
  const Arch& arch = traffic.request.study.arch;
  const auto word = static_cast<double>(arch.word_bytes);
  const double compulsory = traffic.result.compulsory_words * word;
  const Box plot = plot_in(box, 12, y_axis_width + 12);
  // Each size has a strip, one doubling wide.
  const Scale x{static_cast<double>(points.front().bytes) / 1.42,
                static_cast<double>(points.back().bytes) * 1.42,
                plot.x,
                right(plot),
                true,
                true};
  // The words under the compulsory line need room too.
  const double most = std::max(points.front().words * word, 2 * compulsory);
  const Scale y = bytes_scale(compulsory / std::pow(most / compulsory, 0.05), most, bottom(plot), plot.y);
  x_axis(ui, plot, x, ui.text("hardware.knob.bytes.of", {{"level", arch.levels[buffer].name}}), bytes_tick);
  y_axis(ui, plot, y, ui.text("hardware.axis.traffic"), bytes_tick, y_axis_width + 12);
  const float floor = y.at(compulsory);
  ui.draw.dashed({plot.x, floor}, {right(plot), floor}, theme.good);
  ui.draw.text(Point{plot.x + 6, floor + 11},
               ui.text("hardware.traffic.compulsory", point_args(traffic, points.back())), font::small, theme.good);

  Marks marks{"traffic", ui.text("panel.hardware.traffic"), plot};
  const float pitch = x.at(2) - x.at(1);
  std::vector<Point> line;
  for (const TrafficPoint& point : points) {
    if (point.bytes == app.state().request.arch.levels[buffer].bytes) marks.selected = line.size();
    line.push_back({x.at(static_cast<double>(point.bytes)), y.at(point.words * word)});
    marks.boxes.push_back({line.back().x - pitch / 2, plot.y, pitch, plot.height});
  }
  marks.describe = [&](std::size_t i) {
    const MessageArgs args = point_args(traffic, points[i]);
    return Element{.id = "traffic." + std::to_string(points[i].bytes),
                   .label = arch.levels[buffer].name + " " + bytes_text(points[i].bytes),
                   .value = ui.text("hardware.traffic.point", args),
                   .hint = points[i].optimal ? "" : ui.text("hardware.point.unproven")};
  };
  const Pick pick = pick_mark(ui, marks);
  if (line.size() > 1) ui.draw.line(line, theme.accent, 1.8F);
  for (std::size_t i = 0; i < line.size(); ++i) {
    ui.draw.dot(line[i], 3.2F, theme.accent);
    if (marks.selected == i || pick.pointed == i)
      ui.draw.ring(line[i], 7.5F, marks.selected == i ? theme.ink : theme.muted, 1.5F);
  }
  if (!pick.pressed) return;
  app.edit([&](State& state) { resize_level(state, buffer, points[*pick.pressed].bytes); });
}

}  // namespace

void traffic_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "hardware.traffic", ui.text("panel.hardware.traffic"));
  const Answer<TrafficRequest>& answer = ask_traffic(app);
  std::vector<TrafficPoint> points = answer.last ? answer.last->result.points : std::vector<TrafficPoint>{};
  std::erase_if(points, [](const TrafficPoint& point) { return point.error.has_value(); });
  if (answer.error) paragraph(ui, column, "traffic.error", ui.text(*answer.error), Tone::warning);
  if (points.empty() || !answer.last) {
    no_result(ui, column, answer, traffic_height + 60);
    return;
  }
  dim_if_stale(ui, app, answer);
  paragraph(ui, column, "traffic.summary", summary(ui, *answer.last, points));
  column.y += 10;
  chart(ui, app, *answer.last, points, column.take_rest(traffic_height));
}

}  // namespace loopnest
