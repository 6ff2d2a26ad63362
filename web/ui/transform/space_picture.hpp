// Draws an iteration space.
#pragma once

#include <optional>

#include "ui/kit/ui.hpp"
#include "ui/transform/space_layout.hpp"

namespace loopnest::inline ui {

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
