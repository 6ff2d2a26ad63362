// Writes shapes as SVG.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <variant>

#include "app/saved/sharing.hpp"
#include "ui/kit/picture.hpp"

namespace loopnest::inline ui {
namespace {

constexpr std::string_view sans = "'IBM Plex Sans', 'Helvetica Neue', Arial, ";
constexpr std::string_view mono = "'Source Code Pro', Menlo, Consolas, 'Liberation Mono', ";
constexpr std::string_view chinese_families = "'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', ";
constexpr float baseline_below_middle = 0.36F;  // of the em

std::string number(float value) {
  std::array<char, 24> digits{};
  std::snprintf(digits.data(), digits.size(), "%g", std::round(static_cast<double>(value) * 100) / 100);
  return digits.data();
}

std::string attribute(const std::string& name, const std::string& value) { return " " + name + "=\"" + value + "\""; }

std::string attribute(const std::string& name, float value) { return attribute(name, number(value)); }

std::string font_family(std::string_view latin, const char* generic) {
  return attribute("font-family", std::string(latin).append(chinese_families).append(generic));
}

// Filled if `stroke` is 0.
std::string paint(Colour colour, float stroke = 0) {
  std::array<char, 12> hex{};
  std::snprintf(hex.data(), hex.size(), "#%06x", colour.rgb);
  const std::string opacity = colour.alpha < 1 ? attribute("opacity", colour.alpha) : "";
  if (stroke == 0) return attribute("fill", hex.data()) + opacity;
  return attribute("fill", "none") + attribute("stroke", hex.data()) + attribute("stroke-width", stroke) + opacity;
}

std::string element(const Rectangle& rectangle, Colour colour) {
  const float half = std::min({rectangle.stroke, rectangle.box.width, rectangle.box.height}) / 2;
  const Box box = inset(rectangle.box, half, half);
  const float radius = std::min({rectangle.radius - half, box.width / 2, box.height / 2});
  return "<rect" + attribute("x", box.x) + attribute("y", box.y) + attribute("width", box.width) +
         attribute("height", box.height) + (radius > 0 ? attribute("rx", radius) : "") +
         paint(colour, rectangle.stroke) + "/>\n";
}

std::string element(const Polyline& polyline, Colour colour) {
  std::string points;
  for (const Point point : polyline.points)
    points += (points.empty() ? "" : " ") + number(point.x) + "," + number(point.y);
  return (polyline.stroke == 0 ? "<polygon" : "<polyline") + attribute("points", points) +
         paint(colour, polyline.stroke) + "/>\n";
}

std::string element(const Label& label, Colour colour) {
  if (label.text.empty()) return {};
  constexpr std::array anchors{"start", "middle", "end"};
  std::string text = "<text" + attribute("x", label.at.x) +
                     attribute("y", label.at.y + label.font.size * baseline_below_middle) +
                     attribute("font-size", label.font.size) + paint(colour);
  if (label.align != Align::left) text += attribute("text-anchor", anchors.at(static_cast<std::size_t>(label.align)));
  if (label.font.face == Face::bold) text += attribute("font-weight", "600");
  if (label.font.face == Face::mono) text += font_family(mono, "monospace");
  if (label.upwards)
    text += attribute("transform", "rotate(-90 " + number(label.at.x) + " " + number(label.at.y) + ")");
  // Whichever font the reader has, the text takes the room that was laid out for it.
  text += attribute("textLength", text_width(label.text, label.font)) + attribute("lengthAdjust", "spacingAndGlyphs");
  return text + attribute("xml:space", "preserve") + ">" + escaped(label.text) + "</text>\n";
}

}  // namespace

std::string svg_text(const Picture& picture) {
  const Box box = picture.bounds();
  std::string text =
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img")" + attribute("width", box.width) +
      attribute("height", box.height) +
      attribute("viewBox", number(box.x) + " " + number(box.y) + " " + number(box.width) + " " + number(box.height)) +
      font_family(sans, "sans-serif") + ">\n<title>" + escaped(picture.title) + "</title>\n" +
      element(Rectangle{box}, picture.background);
  for (const Shape& shape : picture.shapes) {
    text += std::visit([&](const auto& form) { return element(form, shape.colour); }, shape.form);
  }
  return text + "</svg>\n";
}

}  // namespace loopnest::inline ui
