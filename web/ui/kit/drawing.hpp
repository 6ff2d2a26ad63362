// Everything on the page is a list of these plain shapes, which know nothing of how they are drawn.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "ui/kit/geometry.hpp"
#include "ui/kit/theme.hpp"
#include "ui/kit/type.hpp"

struct ImDrawList;

namespace loopnest::inline ui {

enum class Align : std::uint8_t { left, centre, right };

struct Rectangle {
  Box box;
  float radius = 0;
  float stroke = 0;  // the width of an outline, drawn inside the box; filled if 0
};

struct Polyline {
  std::vector<Point> points;
  float stroke = 1;  // a filled convex polygon, clockwise, if 0
};

struct Label {
  Point at;  // its left end, centre or right end, halfway up
  std::string text;
  Font font;
  Align align = Align::left;
  bool upwards = false;  // turned a quarter about `at`
};

struct Shape {
  std::variant<Rectangle, Polyline, Label> form;
  Colour colour;
};

// Where a button, a slider or a field lies. A saved picture leaves it out, but for a field's value.
struct WidgetPlace {
  Box box;
  bool keeps_text = false;
};

class Drawing {
 public:
  void fill(const Box& box, Colour colour, float radius = 0);
  void outline(const Box& box, Colour colour, float radius = 0, float stroke = 1);
  void dot(Point at, float radius, Colour colour);
  void ring(Point at, float radius, Colour colour, float stroke = 1);
  void line(std::vector<Point> points, Colour colour, float stroke = 1);
  void dashed(Point from, Point to, Colour colour);
  void polygon(std::vector<Point> points, Colour colour);
  // Rising diagonals across the box, `pitch` apart along its sides.
  void hatch(const Box& box, Colour colour, float pitch = 4);
  // Hairlines, on whole pixels.
  void horizontal(float from_x, float to_x, float y, Colour colour);
  void vertical(float x, float from_y, float to_y, Colour colour);

  // These two give the width of what they wrote. In a box, the text is centred vertically and elided to fit.
  float text(Point at, std::string text, Font font, Colour colour, Align align = Align::left);
  float text(const Box& box, std::string_view text, Font font, Colour colour, Align align = Align::left);
  void text_upwards(Point at, std::string text, Font font, Colour colour);

  // Of the shapes added from now on.
  void set_opacity(float opacity) { opacity_ = opacity; }

  [[nodiscard]] std::span<const Shape> shapes() const { return shapes_; }

  void note_widget(const Box& box, bool keeps_text = false) { widgets_.push_back({box, keeps_text}); }
  [[nodiscard]] std::span<const WidgetPlace> widgets() const { return widgets_; }

 private:
  std::vector<Shape> shapes_;
  std::vector<WidgetPlace> widgets_;
  float opacity_ = 1;
};

std::uint32_t imgui_colour(Colour colour);

void render(ImDrawList& list, std::span<const Shape> shapes);

}  // namespace loopnest::inline ui
