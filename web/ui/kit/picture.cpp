#include "ui/kit/picture.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <variant>

namespace loopnest::inline ui {
namespace {

constexpr float picture_margin = 14;

Box united(const Box& one, const Box& other) {
  const Point from{std::min(one.x, other.x), std::min(one.y, other.y)};
  return {from.x, from.y, std::max(right(one), right(other)) - from.x, std::max(bottom(one), bottom(other)) - from.y};
}

void cover(std::optional<Box>& all, const Box& box) { all = united(all.value_or(box), box); }

void cover(std::optional<Box>& all, const Rectangle& rectangle) { cover(all, rectangle.box); }

void cover(std::optional<Box>& all, const Polyline& polyline) {
  for (const Point point : polyline.points) cover(all, Box{point.x, point.y});
}

void cover(std::optional<Box>& all, const Label& label) {
  const float length = text_width(label.text, label.font);
  const float height = text_height(label.font);
  const float before = length * static_cast<float>(label.align) / 2;
  cover(all, label.upwards ? Box{label.at.x - height / 2, label.at.y + before - length, height, length}
                           : Box{label.at.x - before, label.at.y - height / 2, length, height});
}

}  // namespace

std::vector<Shape> without_widgets(std::span<const Shape> shapes, std::span<const WidgetPlace> widgets) {
  constexpr float reach = 5;  // of a focus ring, or of the halo of a slider's thumb
  std::vector<Shape> kept;
  for (const Shape& shape : shapes) {
    std::optional<Box> covered;
    std::visit([&](const auto& form) { cover(covered, form); }, shape.form);
    const Box box = covered.value_or(Box{});
    const auto draws_it = [&](const WidgetPlace& widget) {
      const Box place = inset(widget.box, -reach, -reach);
      return !(widget.keeps_text && std::holds_alternative<Label>(shape.form)) && covers(widget.box, centre(box)) &&
             covers(place, {box.x, box.y}) && covers(place, {right(box), bottom(box)});
    };
    if (std::ranges::none_of(widgets, draws_it)) kept.push_back(shape);
  }
  return kept;
}

Box Picture::bounds() const {
  std::optional<Box> all;
  for (const Shape& shape : shapes) std::visit([&](const auto& form) { cover(all, form); }, shape.form);
  const Box box = inset(all.value_or(Box{}), -picture_margin, -picture_margin);
  return {std::floor(box.x), std::floor(box.y), std::ceil(box.width), std::ceil(box.height)};
}

}  // namespace loopnest::inline ui
