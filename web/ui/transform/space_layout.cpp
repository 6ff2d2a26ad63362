#include "ui/transform/space_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline ui {
namespace {

using Names = std::vector<std::string>;
using Coordinates = std::vector<Count>;

// The coordinates of a statement that runs before a loop, or after it.
constexpr Count before_loop = std::numeric_limits<Count>::min();
constexpr Count after_loop = std::numeric_limits<Count>::max();
constexpr std::size_t no_loop = std::numeric_limits<std::size_t>::max();

std::set<std::string> tile_loops(const TransformRequest& request, const TransformResult& result) {
  std::set<std::string> ids;
  for (std::size_t step = 0; step < result.steps.size(); ++step) {
    if (request.steps[step].op == StepOp::tile)
      ids.insert(result.steps[step].made.begin(), result.steps[step].made.end());
  }
  return ids;
}

// The loops j and j_2 both count j.
std::string_view stem(std::string_view id) {
  const std::size_t mark = id.rfind('_');
  return mark != std::string_view::npos && whole_number(id.substr(mark + 1)) ? id.substr(0, mark) : id;
}

// For each axis, which of a statement's loops goes along it: its namesake, or else the next that is left over.
std::vector<std::size_t> loops_on(const Names& axes, const Names& loops, const std::set<std::string>& skipped) {
  std::vector<std::size_t> chosen(axes.size(), no_loop);
  std::vector<std::size_t> others;
  for (std::size_t loop = 0; loop < loops.size(); ++loop) {
    if (skipped.contains(loops[loop])) continue;
    const std::size_t axis = index_of(axes, stem(loops[loop]), stem);
    if (axis < axes.size() && chosen[axis] == no_loop) {
      chosen[axis] = loop;
    } else {
      others.push_back(loop);
    }
  }
  for (const std::size_t loop : others) *std::ranges::find(chosen, no_loop) = loop;
  return chosen;
}

// The values that have a position: those that occur and, where the gaps are small, those between them.
std::vector<Count> positions(const std::vector<Coordinates>& places, std::size_t axis) {
  std::set<Count> values;
  for (const Coordinates& place : places) values.insert(place[axis]);
  const auto first = values.upper_bound(before_loop);
  const auto end = values.lower_bound(after_loop);
  if (first != end) {
    const Count last = *std::prev(end);
    const bool dense = last - *first < 4 * std::ssize(values);
    for (Count value = *first; dense && value < last; ++value) values.insert(value);
  }
  return {values.begin(), values.end()};
}

std::size_t position_of(const std::vector<Count>& values, Count value) {
  return static_cast<std::size_t>(std::ranges::lower_bound(values, value) - values.begin());
}

std::string label_of(Count value) { return value == before_loop || value == after_loop ? "" : std::to_string(value); }

SpaceAxis axis_of(const std::string& name, const std::vector<Count>& values) {
  return {name, name.empty() ? Names(values.size()) : mapped(values, label_of)};
}

std::string grid_title(const Names& axes, const Coordinates& outer) {
  Names parts;
  for (std::size_t axis = 0; axis < outer.size(); ++axis) {
    if (!label_of(outer[axis]).empty()) parts.push_back(axes[axis] + " = " + label_of(outer[axis]));
  }
  return joined(parts);
}

// Each statement takes the first lane in which it meets no earlier one.
void assign_lanes(SpaceLayout& layout, const IterationSpace& space, const std::vector<Coordinates>& places) {
  std::map<std::size_t, std::vector<std::size_t>> by_statement;
  for (std::size_t point = 0; point < places.size(); ++point)
    by_statement[space.points[point].statement].push_back(point);
  std::vector<std::set<Coordinates>> taken;
  for (const auto& [statement, points] : by_statement) {
    std::size_t lane = 0;
    const auto meets = [&](std::size_t point) { return taken[lane].contains(places[point]); };
    while (lane < taken.size() && std::ranges::any_of(points, meets)) ++lane;
    if (lane == taken.size()) taken.emplace_back();
    for (const std::size_t point : points) {
      taken[lane].insert(places[point]);
      layout.seats[point].lane = lane;
    }
  }
  layout.lanes = std::max<std::size_t>(taken.size(), 1);
}

// A tile is a run of instances that agree in every loop down to their innermost tile loop.
void assign_tiles(SpaceLayout& layout, const IterationSpace& space, const std::vector<Names>& loops,
                  const std::set<std::string>& tiled) {
  std::pair<std::string, Coordinates> open;
  std::size_t tiles = 0;
  for (std::size_t at = 0; at < space.points.size(); ++at) {
    const IterationPoint& point = space.points[at];
    const Names& around = loops[point.statement];
    std::size_t depth = around.size();
    while (depth > 0 && !tiled.contains(around[depth - 1])) --depth;
    if (depth == 0) continue;
    std::pair<std::string, Coordinates> tile{around[depth - 1], point.time};
    tile.second.resize(depth);
    if (tile != open) ++tiles;
    open = std::move(tile);
    layout.seats[at].tile = tiles;
  }
}

// Each tile takes the first shade that no earlier tile has in its cells, or in those beside, above or below them.
void assign_shades(SpaceLayout& layout) {
  std::map<std::array<std::size_t, 3>, std::set<std::size_t>> taken;  // by grid, row and column
  layout.shades = {0};
  for (auto first = layout.seats.begin(); first != layout.seats.end();) {
    const auto end =
        std::find_if(first, layout.seats.end(), [&](const SpaceSeat& seat) { return seat.tile != first->tile; });
    const std::span<const SpaceSeat> run(std::exchange(first, end), end);
    const std::size_t tile = run.front().tile;
    if (tile == 0) continue;
    const auto in_use = [&](std::size_t shade) {
      return std::ranges::any_of(
          run, [&](const SpaceSeat& seat) { return taken[{seat.grid, seat.row, seat.col}].contains(shade); });
    };
    if (tile == layout.shades.size()) {
      std::size_t shade = 0;
      while (in_use(shade)) ++shade;
      layout.shades.push_back(shade);
    }
    for (const auto& [grid, row, col, lane, own] : run) {
      for (const auto& [y, x] : {std::pair{row, col}, {row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}})
        taken[{grid, y, x}].insert(layout.shades[tile]);
    }
  }
}

}  // namespace

std::vector<Names> loops_around(const TransformResult& result) {
  std::vector<Names> loops(result.statements.size());
  for (const ScheduleNode& node : result.nodes) {
    for (const ScheduleLoop& loop : node.loops) {
      for (const std::size_t statement : node.statements) loops[statement].push_back(loop.id);
    }
  }
  return loops;
}

SpaceLayout space_layout(const TransformRequest& request, const TransformResult& result, const IterationSpace& space,
                         bool new_axes) {
  const std::vector<Names> around = loops_around(result);
  const std::set<std::string> tiled = tile_loops(request, result);
  const std::set<std::string> skipped = new_axes ? tiled : std::set<std::string>{};
  const auto loops_of = [&](std::size_t statement) {
    return new_axes ? around[statement] : result.statements[statement].iterators;
  };

  // The deepest statement names the axes.
  Names axes;
  std::size_t deepest = 0;
  for (std::size_t statement = 0; statement < around.size(); ++statement) {
    Names own = loops_of(statement);
    std::erase_if(own, [&](const std::string& id) { return skipped.contains(id); });
    if (own.size() <= axes.size()) continue;
    axes = std::move(own);
    deepest = statement;
  }
  std::vector<std::vector<std::size_t>> chosen;
  chosen.reserve(around.size());
  std::vector<Names> aliases(axes.size());
  for (std::size_t statement = 0; statement < around.size(); ++statement) {
    const Names own = loops_of(statement);
    chosen.push_back(loops_on(axes, own, skipped));
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      const std::size_t loop = chosen.back()[axis];
      if (loop != no_loop && !contains(aliases[axis], own[loop])) aliases[axis].push_back(own[loop]);
    }
  }
  std::ranges::transform(aliases, axes.begin(), [](const Names& names) { return joined(names, " / "); });

  const std::size_t missing = axes.size() < 2 ? 2 - axes.size() : 0;
  axes.insert(axes.begin(), missing, "");
  std::vector<Coordinates> places(space.points.size(), Coordinates(missing));
  std::map<Coordinates, std::size_t> grids;
  for (std::size_t at = 0; at < places.size(); ++at) {
    const IterationPoint& point = space.points[at];
    const Count outside = point.statement < deepest ? before_loop : after_loop;
    const Coordinates& values = new_axes ? point.time : point.iterators;
    for (const std::size_t loop : chosen[point.statement])
      places[at].push_back(loop == no_loop ? outside : values[loop]);
    grids[{places[at].begin(), places[at].end() - 2}] = 0;
  }

  const std::vector<Count> rows = positions(places, axes.size() - 2);
  const std::vector<Count> cols = positions(places, axes.size() - 1);
  SpaceLayout layout{axis_of(axes.back(), cols), axis_of(axes[axes.size() - 2], rows)};
  for (auto& [outer, number] : grids) {
    number = layout.grids.size();
    layout.grids.push_back(grid_title(axes, outer));
  }
  layout.seats.reserve(places.size());
  for (const Coordinates& place : places) {
    layout.seats.push_back({grids[{place.begin(), place.end() - 2}], position_of(rows, place[place.size() - 2]),
                            position_of(cols, place.back())});
  }
  assign_lanes(layout, space, places);
  assign_tiles(layout, space, around, tiled);
  assign_shades(layout);
  return layout;
}

SpaceFrame space_frame(const SpaceLayout& layout, const Box& box) {
  constexpr float most_pitch = 58;
  const std::size_t count = layout.grids.size();
  const float title = count > 1 && count <= 16 ? 17 : 0;
  const float gap = count > 16 ? 4 : 12;
  const auto cols = static_cast<float>(layout.across.labels.size());
  const auto rows = static_cast<float>(layout.down.labels.size());
  const auto lanes = static_cast<float>(layout.lanes);
  const float lane_rows = lanes > 1 ? lanes + 0.35F : 1;

  // As many grids side by side as leaves the most room for each instance.
  SpaceFrame frame;
  float room = -1;
  for (std::size_t across = 1; across <= count; ++across) {
    const auto wide = static_cast<float>(across);
    const float high = std::ceil(static_cast<float>(count) / wide);
    const float col_pitch = ((box.width + gap) / wide - gap) / cols;
    const float lane_pitch = ((box.height + gap) / high - gap - title) / (rows * lane_rows);
    const float least = std::clamp(std::min(col_pitch, lane_pitch), 0.5F, most_pitch);
    if (least <= room) continue;
    room = least;
    frame = {.col_pitch = std::clamp(col_pitch, 0.5F, std::min(1.5F * least, most_pitch)),
             .row_pitch = std::clamp(lane_pitch, 0.5F, (rows > 1 ? 1.2F : 1.35F) * least) * lane_rows,
             .radius = std::clamp(least * 0.3F, 1.0F, 12.5F),
             .grids_across = across};
  }

  const float width = frame.col_pitch * cols;
  const float height = frame.row_pitch * rows;
  const auto wide = static_cast<float>(frame.grids_across);
  const float high = std::ceil(static_cast<float>(count) / wide);
  const Point origin{centre(box).x - (wide * (width + gap) - gap) / 2,
                     centre(box).y - (high * (height + title + gap) - gap) / 2 + title};
  frame.grids.reserve(count);
  for (std::size_t grid = 0; grid < count; ++grid) {
    const std::size_t line = grid / frame.grids_across;
    frame.grids.push_back({origin.x + static_cast<float>(grid % frame.grids_across) * (width + gap),
                           origin.y + static_cast<float>(line) * (height + title + gap), width, height});
  }
  frame.points.reserve(layout.seats.size());
  for (const SpaceSeat& seat : layout.seats) {
    const float lane = (static_cast<float>(seat.lane) - (lanes - 1) / 2) / lane_rows;
    frame.points.push_back({frame.grids[seat.grid].x + (static_cast<float>(seat.col) + 0.5F) * frame.col_pitch,
                            frame.grids[seat.grid].y + (static_cast<float>(seat.row) + 0.5F + lane) * frame.row_pitch});
  }
  return frame;
}

}  // namespace loopnest::inline ui
