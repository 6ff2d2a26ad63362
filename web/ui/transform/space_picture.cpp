// Draws an iteration space.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "ui/transform/space_layout.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float least_arrow_pitch = 15;

// Clockwise on the screen.
std::vector<Point> convex_hull(std::vector<Point> points) {
  std::ranges::sort(points, {}, [](const Point& point) { return std::pair(point.x, point.y); });
  std::vector<Point> hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = hull.size();
    for (const Point& next : points) {
      const auto dented = [&](const Point& a, const Point& b) {
        return (b.x - a.x) * (next.y - a.y) - (b.y - a.y) * (next.x - a.x) <= 0.01F;
      };
      while (hull.size() >= start + 2 && dented(hull[hull.size() - 2], hull.back())) hull.pop_back();
      hull.push_back(next);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

// Numbers along the foot of the last grids, and beside the first of each line.
void axes(Ui& ui, const SpaceLayout& layout, const SpaceFrame& frame) {
  const auto every_col =
      static_cast<std::size_t>(std::ceil((widest(layout.across.labels, font::small) + 5) / frame.col_pitch));
  const auto every_row = static_cast<std::size_t>(std::ceil(13 / frame.row_pitch));
  float side = 0;
  for (std::size_t number = 0; number < frame.grids.size(); ++number) {
    const Box& grid = frame.grids[number];
    const bool titled = frame.grids.size() > 1 && frame.grids.size() <= 16;
    if (frame.grids.size() > 1) ui.draw.outline(grid, ui.theme.rule, 4);
    if (titled)
      ui.draw.text({grid.x, grid.y - 17, grid.width, 16}, layout.grids[number], font::small, ui.theme.ink,
                   Align::centre);
    for (std::size_t row = 0; number % frame.grids_across == 0 && row < layout.down.labels.size(); row += every_row) {
      const Point at{grid.x - 5, grid.y + (static_cast<float>(row) + 0.5F) * frame.row_pitch};
      side = std::max(side, ui.draw.text(at, layout.down.labels[row], font::small, ui.theme.muted, Align::right));
    }
    for (std::size_t col = 0; grid.y == frame.grids.back().y && col < layout.across.labels.size(); col += every_col) {
      const Point at{grid.x + (static_cast<float>(col) + 0.5F) * frame.col_pitch, bottom(grid) + 9};
      ui.draw.text(at, layout.across.labels[col], font::small, ui.theme.muted, Align::centre);
    }
  }
  const Box& first = frame.grids.front();
  const float foot = bottom(frame.grids.back());
  const float middle_x = (first.x + right(frame.grids[frame.grids_across - 1])) / 2;
  ui.draw.text(Point{middle_x, foot + 25}, layout.across.name, font::small_code, ui.theme.ink, Align::centre);
  const Point beside{first.x - side - 16, (first.y + foot) / 2};
  if (layout.down.name.size() > 2) {
    ui.draw.text_upwards(beside, layout.down.name, font::small_code, ui.theme.ink);
  } else {
    ui.draw.text(beside, layout.down.name, font::small_code, ui.theme.ink, Align::centre);
  }
}

void tiles(Ui& ui, const SpaceScene& scene, const SpaceFrame& frame) {
  const float lane_pitch = frame.row_pitch / static_cast<float>(scene.layout.lanes);
  const float pad = std::min(frame.radius * 1.2F, 0.4F * std::min(frame.col_pitch, lane_pitch));
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Point>> corners;
  for (std::size_t point = 0; point < frame.points.size(); ++point) {
    const SpaceSeat& seat = scene.layout.seats[point];
    if (seat.tile == 0) continue;
    std::vector<Point>& around = corners[{seat.tile, seat.grid}];
    const auto [x, y] = frame.points[point];
    for (const float a : {-pad, pad}) {
      for (const float b : {-0.38F * pad, 0.38F * pad}) around.insert(around.end(), {{x + a, y + b}, {x + b, y + a}});
    }
  }
  const bool under_way = scene.played > 0 && scene.played < frame.points.size();
  const std::size_t current = under_way ? scene.layout.seats[scene.played - 1].tile : 0;
  const std::array colours{ui.theme.accent, ui.theme.output, ui.theme.inputs[0], ui.theme.inputs[2],
                           ui.theme.inputs[1]};
  for (auto& [key, around] : corners) {
    std::vector<Point> hull = convex_hull(std::move(around));
    if (hull.empty()) continue;
    const Colour colour = colours.at(scene.layout.shades[key.first] % colours.size());
    ui.draw.polygon(hull, faded(colour, key.first == current ? 0.34F : 0.16F));
    hull.push_back(hull.front());
    if (frame.radius > 4) ui.draw.line(std::move(hull), faded(colour, 0.5F));
  }
}

void order_arrows(Ui& ui, const SpaceScene& scene, const SpaceFrame& frame) {
  for (std::size_t point = 1; point < scene.played; ++point) {
    const SpaceSeat& from = scene.layout.seats[point - 1];
    const SpaceSeat& to = scene.layout.seats[point];
    const Point a = frame.points[point - 1];
    const Point b = frame.points[point];
    const bool near = std::abs(a.x - b.x) < 1.1F * frame.col_pitch && std::abs(a.y - b.y) < 1.1F * frame.row_pitch;
    if (from.grid != to.grid && point + 1 != scene.played) continue;
    draw_arrow(ui, a, b, frame.radius, 0, faded(ui.theme.ink, near ? 0.75F : 0.28F), 1.2F);
  }
}

// Where arrows are crowded, only those are drawn that are broken or that are being looked at.
void dependence_arrows(Ui& ui, const SpaceScene& scene, const SpaceFrame& frame, std::optional<std::size_t> focus) {
  const auto lit = static_cast<std::size_t>(ui.recalled(lit_dependence_key));
  const bool roomy = std::min(frame.col_pitch, frame.row_pitch) >= least_arrow_pitch;
  const bool few = scene.space.arrows.size() <= 64;
  for (const bool loud_ones : {false, true}) {
    std::set<std::pair<std::size_t, std::size_t>> drawn;
    for (const IterationArrow& arrow : scene.space.arrows) {
      const bool broken = arrow.to < arrow.from;
      const bool looked_at = lit > 0 ? arrow.dependence + 1 == lit : arrow.from == focus || arrow.to == focus;
      if ((broken || looked_at) != loud_ones || (lit > 0 && !looked_at)) continue;
      const Point a = frame.points[arrow.from];
      const Point b = frame.points[arrow.to];
      const float cols = std::abs(a.x - b.x) / frame.col_pitch;
      const float rows = std::abs(a.y - b.y) / frame.row_pitch;
      const bool same_grid = scene.layout.seats[arrow.from].grid == scene.layout.seats[arrow.to].grid;
      const bool near = roomy && same_grid && cols < 2.1F && rows < 2.1F;
      if (!loud_ones && !few && !near) continue;
      if (!drawn.emplace(arrow.from, arrow.to).second) continue;
      const Colour colour = broken ? broken_colour(ui.theme, scene.result.dependences[arrow.dependence])
                                   : faded(ui.theme.ink, looked_at ? 1 : 0.42F);
      draw_arrow(ui, a, b, frame.radius, std::max(cols, rows) > 1.5F ? 2.2F * frame.radius : 0, colour,
                 loud_ones && roomy ? 2 : 1.1F);
    }
  }
}

void dots(Ui& ui, const SpaceScene& scene, const SpaceFrame& frame) {
  const std::size_t count = frame.points.size();
  const Font font{Face::bold, count > 99 ? 10.5F : 11.5F};
  const bool numbered = text_width(std::to_string(count), font) + 4 <= 2 * frame.radius;
  for (std::size_t point = 0; point < count; ++point) {
    const Point at = frame.points[point];
    const Colour colour = statement_colour(ui.theme, scene.result, scene.space.points[point].statement);
    const bool run = point < scene.played;
    // Without numbers, the later instances are the stronger.
    const float strength = numbered ? 1 : 0.25F + 0.75F * static_cast<float>(point + 1) / static_cast<float>(count);
    ui.draw.dot(at, frame.radius, run ? mixed(ui.theme.card, colour, strength) : ui.theme.card);
    if (!run) ui.draw.ring(at, frame.radius, faded(colour, 0.7F), frame.radius > 3 ? 1.2F : 0.6F);
    const Colour on_dot = scene.result.statements.size() == 1 ? ui.theme.on_accent : ui.theme.on_tensor;
    if (numbered) ui.draw.text(at, std::to_string(point + 1), font, run ? on_dot : ui.theme.muted, Align::centre);
  }
}

}  // namespace

Colour statement_colour(const Theme& theme, const TransformResult& result, std::size_t statement) {
  if (result.statements.size() == 1) return theme.accent;
  const std::array colours{theme.inputs[1], theme.inputs[0], theme.output, theme.inputs[2]};
  return colours.at(statement % colours.size());
}

Colour broken_colour(const Theme& theme, const Dependence& dependence) {
  return dependence.reduction ? theme.warning : theme.danger;
}

void draw_arrow(Ui& ui, Point from, Point to, float radius, float bow, Colour colour, float stroke) {
  const float length = distance(to, from);
  if (length <= 2 * radius + 1) return;
  const Point bend{(from.x + to.x) / 2 + 2 * bow * (to.y - from.y) / length,
                   (from.y + to.y) / 2 - 2 * bow * (to.x - from.x) / length};
  const auto towards_bend = [&](Point end, float reach) {
    const float part = reach / distance(bend, end);
    return Point{std::lerp(end.x, bend.x, part), std::lerp(end.y, bend.y, part)};
  };
  const float head = std::min(3.5F + 2 * stroke, (length - 2 * radius) * 0.6F);
  const Point start = towards_bend(from, radius + 1);
  const Point neck = towards_bend(to, radius + 1 + head);
  const Point tip = towards_bend(to, radius + 1);
  std::vector<Point> shaft{start};
  for (int step = 1; bow != 0 && step < 10; ++step) {
    const float t = static_cast<float>(step) / 10;
    const auto curve = [t](float a, float b, float c) { return std::lerp(std::lerp(a, b, t), std::lerp(b, c, t), t); };
    shaft.push_back({curve(start.x, bend.x, neck.x), curve(start.y, bend.y, neck.y)});
  }
  shaft.push_back(neck);
  ui.draw.line(std::move(shaft), colour, stroke);
  const Point wing{(neck.y - tip.y) * 0.45F, (tip.x - neck.x) * 0.45F};
  ui.draw.polygon({tip, {neck.x + wing.x, neck.y + wing.y}, {neck.x - wing.x, neck.y - wing.y}}, colour);
}

std::optional<std::size_t> draw_space(Ui& ui, Box box, const SpaceScene& scene) {
  const bool inside = ui.pointing(box);
  cut_left(box, scene.layout.down.name.empty() ? 0 : 40);
  cut_bottom(box, 36);
  const SpaceFrame frame = space_frame(scene.layout, box);
  const auto away = [&](const Point& point) { return distance(point, ui.pointer()); };
  const auto nearest = std::ranges::min_element(frame.points, {}, away);
  std::optional<std::size_t> pointed;
  if (inside && away(*nearest) <= frame.radius + 8) pointed = static_cast<std::size_t>(nearest - frame.points.begin());
  std::optional<std::size_t> focus = pointed;
  if (!focus && scene.played > 0 && scene.played < frame.points.size()) focus = scene.played - 1;

  axes(ui, scene.layout, frame);
  tiles(ui, scene, frame);
  if (scene.arrows || ui.recalled(lit_dependence_key) > 0) {
    dependence_arrows(ui, scene, frame, focus);
  } else {
    order_arrows(ui, scene, frame);
  }
  dots(ui, scene, frame);
  if (focus) ui.draw.ring(frame.points[*focus], frame.radius + 3.5F, ui.theme.ink, 2);
  return pointed;
}

}  // namespace loopnest::inline ui
