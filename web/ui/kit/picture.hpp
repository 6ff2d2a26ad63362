// Shapes as a file of their own, cropped to what they cover and set on a background.
#pragma once

#include <span>
#include <string>

#include "app/host.hpp"
#include "ui/kit/drawing.hpp"

namespace loopnest::inline ui {

struct Picture {
  std::span<const Shape> shapes;
  Colour background;
  std::string title;

  // In whole pixels, with a margin.
  [[nodiscard]] Box bounds() const;
};

std::string svg_text(const Picture& picture);

// As the page would draw it at `scale` device pixels to a CSS pixel. Call it during a frame; it needs no OpenGL.
Pixels rasterized(const Picture& picture, int scale);

std::vector<Shape> without_widgets(std::span<const Shape> shapes, std::span<const WidgetPlace> widgets);

}  // namespace loopnest::inline ui
