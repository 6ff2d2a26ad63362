// Fills ImGui's triangles in memory, so that a picture has the page's own fonts on any platform, with or without WebGL.
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "ui/kit/picture.hpp"

namespace loopnest::inline ui {
namespace {

// Off the centre by a hair, so that no sample lies on an edge that two triangles share.
constexpr double sample_x = 0.50031;
constexpr double sample_y = 0.50017;

using Triangle = std::array<ImDrawVert, 3>;

double channel(ImU32 colour, unsigned index) { return colour >> 8 * index & 255U; }

// The atlas is white, so only its alpha matters.
double coverage(const ImTextureData& atlas, double u, double v) {
  const double x = u * atlas.Width - 0.5;
  const double y = v * atlas.Height - 0.5;
  const int left = static_cast<int>(std::floor(x));
  const int top = static_cast<int>(std::floor(y));
  const auto alpha = [&](int column, int row) -> double {
    const int texel = std::clamp(row, 0, atlas.Height - 1) * atlas.Width + std::clamp(column, 0, atlas.Width - 1);
    return atlas.Pixels[(texel + 1) * atlas.BytesPerPixel - 1];
  };
  const auto along = [&](int row) { return std::lerp(alpha(left, row), alpha(left + 1, row), x - left); };
  return std::lerp(along(top), along(top + 1), y - top) / 255;
}

// Twice the signed area of the triangle from `a` to `b` to the point.
double area(ImVec2 a, ImVec2 b, double x, double y) { return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x); }

// The corners differ only in alpha, which softens the edges, and in their place in the atlas.
void fill(Pixels& pixels, const Triangle& triangle, const ImTextureData& atlas) {
  const auto& [a, b, c] = triangle;
  const double whole = area(a.pos, b.pos, c.pos.x, c.pos.y);
  if (!std::isnormal(whole)) return;
  const auto range = [](std::pair<float, float> ends, int size) {
    return std::pair{std::max(0, static_cast<int>(ends.first)), std::min(size - 1, static_cast<int>(ends.second))};
  };
  const auto [left, right] = range(std::minmax({a.pos.x, b.pos.x, c.pos.x}), pixels.width);
  const auto [top, bottom] = range(std::minmax({a.pos.y, b.pos.y, c.pos.y}), pixels.height);
  const bool textured = a.uv.x != c.uv.x || a.uv.y != c.uv.y;
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      const double of_a = area(b.pos, c.pos, x + sample_x, y + sample_y) / whole;
      const double of_b = area(c.pos, a.pos, x + sample_x, y + sample_y) / whole;
      if (of_a < 0 || of_b < 0 || of_a + of_b > 1) continue;
      const auto mix = [&](double at_a, double at_b, double at_c) {
        return at_c + of_a * (at_a - at_c) + of_b * (at_b - at_c);
      };
      double alpha = mix(channel(a.col, 3), channel(b.col, 3), channel(c.col, 3)) / 255;
      if (textured) alpha *= coverage(atlas, mix(a.uv.x, b.uv.x, c.uv.x), mix(a.uv.y, b.uv.y, c.uv.y));
      std::uint8_t* const pixel = &pixels.bytes[4 * static_cast<std::size_t>(y * pixels.width + x)];
      for (unsigned i = 0; i < 3; ++i) {
        pixel[i] = static_cast<std::uint8_t>(std::lround(pixel[i] + alpha * (channel(a.col, i) - pixel[i])));
      }
    }
  }
}

void fill(Pixels& pixels, const ImDrawList& list, const Box& bounds, float scale) {
  for (const ImDrawCmd& command : list.CmdBuffer) {
    auto index = static_cast<int>(command.IdxOffset);
    for (unsigned done = 0; done < command.ElemCount; done += 3) {
      Triangle triangle;
      for (ImDrawVert& corner : triangle) {
        corner = list.VtxBuffer[static_cast<int>(command.VtxOffset) + list.IdxBuffer[index++]];
        corner.pos = {(corner.pos.x - bounds.x) * scale, (corner.pos.y - bounds.y) * scale};
      }
      fill(pixels, triangle, *command.TexRef._TexData);
    }
  }
}

// Gives the ratio that it replaces.
float use_pixel_ratio(float ratio) {
  ImGuiIO& io = ImGui::GetIO();
  for (ImFont* const face : io.Fonts->Fonts) face->CurrentRasterizerDensity = ratio;
  return std::exchange(io.DisplayFramebufferScale, {ratio, ratio}).x;
}

}  // namespace

Pixels rasterized(const Picture& picture, int scale) {
  const Box bounds = picture.bounds();
  Pixels pixels{static_cast<int>(bounds.width) * scale, static_cast<int>(bounds.height) * scale};
  pixels.bytes.resize(4 * static_cast<std::size_t>(pixels.width) * static_cast<std::size_t>(pixels.height));
  const ImU32 background = imgui_colour(picture.background);
  for (std::size_t i = 0; i < pixels.bytes.size(); ++i) {
    pixels.bytes[i] = static_cast<std::uint8_t>(background >> 8 * (i % 4));
  }

  const float page_ratio = use_pixel_ratio(static_cast<float>(scale));
  ImDrawList list(ImGui::GetDrawListSharedData());
  // A shape at a time, since a list's indices have 16 bits.
  for (const Shape& shape : picture.shapes) {
    list._ResetForNewFrame();
    list.PushTexture(ImGui::GetIO().Fonts->TexRef);
    list.PushClipRect({bounds.x, bounds.y}, {right(bounds), bottom(bounds)});
    render(list, {&shape, 1});
    fill(pixels, list, bounds, static_cast<float>(scale));
  }
  use_pixel_ratio(page_ratio);
  return pixels;
}

}  // namespace loopnest::inline ui
