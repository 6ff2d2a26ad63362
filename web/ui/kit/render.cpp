// Draws shapes with ImDrawList.
#include <imgui.h>

#include <cmath>

#include "ui/kit/drawing.hpp"

namespace loopnest::inline ui {
namespace {

// Edges on whole device pixels are sharp.
ImVec2 snapped(float x, float y) {
  const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
  return {std::round(x * scale) / scale, std::round(y * scale) / scale};
}

void draw(ImDrawList& list, const Rectangle& rectangle, ImU32 colour) {
  const Box& box = rectangle.box;
  const ImVec2 from = snapped(box.x, box.y);
  const ImVec2 to = snapped(right(box), bottom(box));
  if (to.y < list.GetClipRectMin().y || from.y > list.GetClipRectMax().y) return;
  // ImGui keeps a straight piece between a rectangle's corners, which makes a small dot square.
  if (box.width == box.height && box.width == 2 * rectangle.radius) {
    const ImVec2 middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
    // ImGui draws a circle's outline half a pixel inside its radius.
    if (rectangle.stroke > 0)
      list.AddCircle(middle, rectangle.radius - rectangle.stroke / 2 + 0.5F, colour, 0, rectangle.stroke);
    if (rectangle.stroke == 0) list.AddCircleFilled(middle, rectangle.radius, colour);
    return;
  }
  if (rectangle.stroke == 0) {
    list.AddRectFilled(from, to, colour, rectangle.radius);
    return;
  }
  const float half = rectangle.stroke / 2;
  list.PathRect({from.x + half, from.y + half}, {to.x - half, to.y - half}, rectangle.radius - half);
  list.PathStroke(colour, ImDrawFlags_Closed, rectangle.stroke);
}

void draw(ImDrawList& list, const Polyline& polyline, ImU32 colour) {
  for (const Point point : polyline.points) list.PathLineTo({point.x, point.y});
  if (polyline.stroke == 0) {
    list.PathFillConvex(colour);
  } else {
    list.PathStroke(colour, ImDrawFlags_None, polyline.stroke);
  }
}

void draw(ImDrawList& list, const Label& label, ImU32 colour) {
  const float height = text_height(label.font);
  const float shift = text_width(label.text, label.font) * static_cast<float>(label.align) / 2;
  const ImVec2 at{std::round(label.at.x), std::round(label.at.y)};
  const ImVec2 corner{std::round(label.at.x - shift), std::floor(label.at.y - height / 2)};
  ImFont* const face = imgui_font(label.font.face);
  if (!label.upwards) {
    list.AddText(face, height, corner, colour, label.text.c_str());
    return;
  }
  // ImGui would drop the letters that lie outside the window before they are turned.
  const int first = list.VtxBuffer.Size;
  const ImVec4 everywhere{-1e6F, -1e6F, 1e6F, 1e6F};
  face->RenderText(&list, height, corner, colour, everywhere, label.text.c_str(), nullptr);
  for (int i = first; i < list.VtxBuffer.Size; ++i) {
    ImVec2& vertex = list.VtxBuffer[i].pos;
    vertex = {at.x + (vertex.y - at.y), at.y - (vertex.x - at.x)};
  }
}

}  // namespace

std::uint32_t imgui_colour(Colour colour) {
  return IM_COL32(colour.rgb >> 16 & 255, colour.rgb >> 8 & 255, colour.rgb & 255, std::lround(colour.alpha * 255));
}

void render(ImDrawList& list, std::span<const Shape> shapes) {
  // Soften edges over one device pixel, where ImGui would take one CSS pixel.
  list._FringeScale = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
  for (const Shape& shape : shapes) {
    std::visit([&](const auto& form) { draw(list, form, imgui_colour(shape.colour)); }, shape.form);
  }
}

}  // namespace loopnest::inline ui
