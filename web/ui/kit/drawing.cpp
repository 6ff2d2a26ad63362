#include "ui/kit/drawing.hpp"

#include <cmath>

namespace loopnest::inline ui {
namespace {

Box around(Point at, float radius) { return {at.x - radius, at.y - radius, 2 * radius, 2 * radius}; }

}  // namespace

void Drawing::fill(const Box& box, Colour colour, float radius) { outline(box, colour, radius, 0); }

void Drawing::outline(const Box& box, Colour colour, float radius, float stroke) {
  if (box.width > 0 && box.height > 0) shapes_.push_back({Rectangle{box, radius, stroke}, faded(colour, opacity_)});
}

void Drawing::dot(Point at, float radius, Colour colour) { fill(around(at, radius), colour, radius); }

void Drawing::ring(Point at, float radius, Colour colour, float stroke) {
  outline(around(at, radius), colour, radius, stroke);
}

void Drawing::line(std::vector<Point> points, Colour colour, float stroke) {
  shapes_.push_back({Polyline{std::move(points), stroke}, faded(colour, opacity_)});
}

void Drawing::dashed(Point from, Point to, Colour colour) {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  const auto along = [&](int distance) {
    const float part = std::min(1.0F, static_cast<float>(distance) / length);
    return Point{std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)};
  };
  for (int start = 0; static_cast<float>(start) < length; start += 7) line({along(start), along(start + 4)}, colour);
}

void Drawing::polygon(std::vector<Point> points, Colour colour) { line(std::move(points), colour, 0); }

void Drawing::hatch(const Box& box, Colour colour, float pitch) {
  const int lines = static_cast<int>(std::ceil((box.width + box.height) / pitch));
  for (int i = 1; i < lines; ++i) {
    const float reach = pitch * static_cast<float>(i);
    const float down = std::min(reach, box.height);
    const float across = std::min(reach, box.width);
    line({{box.x + reach - down, box.y + down}, {box.x + across, box.y + reach - across}}, colour);
  }
}

void Drawing::horizontal(float from_x, float to_x, float y, Colour colour) {
  fill({from_x, std::floor(y), to_x - from_x, 1}, colour);
}

void Drawing::vertical(float x, float from_y, float to_y, Colour colour) {
  fill({std::floor(x), from_y, 1, to_y - from_y}, colour);
}

float Drawing::text(Point at, std::string text, Font font, Colour colour, Align align) {
  const float width = text_width(text, font);
  shapes_.push_back({Label{at, std::move(text), font, align}, faded(colour, opacity_)});
  return width;
}

float Drawing::text(const Box& box, std::string_view text, Font font, Colour colour, Align align) {
  const Point at{box.x + box.width * static_cast<float>(align) / 2, centre(box).y};
  return this->text(at, elided(text, font, box.width), font, colour, align);
}

void Drawing::text_upwards(Point at, std::string text, Font font, Colour colour) {
  shapes_.push_back({Label{at, std::move(text), font, Align::centre, true}, faded(colour, opacity_)});
}

}  // namespace loopnest::inline ui
