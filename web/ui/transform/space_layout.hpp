// Where the instances of a nest of any depth go on a plane. The two innermost loops span a grid, each combination of
// the loops outside them has a grid of its own, and statements that share a cell lie one under the other.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "transform/request.hpp"
#include "ui/kit/geometry.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

struct SpaceAxis {
  std::string name;                 // empty if the nest has no loop for it
  std::vector<std::string> labels;  // by position; empty beside a statement outside the loop
};

struct SpaceSeat {
  std::size_t grid = 0;
  std::size_t row = 0;
  std::size_t col = 0;
  std::size_t lane = 0;
  std::size_t tile = 0;  // from 1, in running order; 0 outside any
};

struct SpaceLayout {
  SpaceAxis across;
  SpaceAxis down;
  std::vector<std::string> grids;  // their titles, such as "i = 3"
  std::size_t lanes = 1;
  std::vector<SpaceSeat> seats;     // by point
  std::vector<std::size_t> shades;  // by tile; those of neighbours differ
};

// By statement: the ids of the loops around it after the steps.
std::vector<std::vector<std::string>> loops_around(const TransformResult& result);

// Along the source's loops or, with `new_axes`, along those after the steps, but for the loops over tiles.
SpaceLayout space_layout(const TransformRequest& request, const TransformResult& result, const IterationSpace& space,
                         bool new_axes);

// The layout in a box.
struct SpaceFrame {
  std::vector<Box> grids;
  std::vector<Point> points;
  float col_pitch = 0;
  float row_pitch = 0;
  float radius = 0;
  std::size_t grids_across = 1;
};

SpaceFrame space_frame(const SpaceLayout& layout, const Box& box);

// Ui::recalled() gives one more than the dependence that is being pointed at, or 0.
inline constexpr const char* lit_dependence_key = "lit dependence";

struct SpaceScene {
  const TransformResult& result;
  const IterationSpace& space;
  const SpaceLayout& layout;
  std::size_t played = 0;
  bool arrows = true;  // of the dependences; otherwise those of the order
};

Colour statement_colour(const Theme& theme, const TransformResult& result, std::size_t statement);
// A broken sum only rounds differently.
Colour broken_colour(const Theme& theme, const Dependence& dependence);

// From one dot's edge to the other's, bowed to one side by `bow` pixels.
void draw_arrow(Ui& ui, Point from, Point to, float radius, float bow, Colour colour, float stroke);

// Gives the instance that is being pointed at.
std::optional<std::size_t> draw_space(Ui& ui, Box box, const SpaceScene& scene);

}  // namespace loopnest::inline ui
