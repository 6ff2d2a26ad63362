// The type scale, and the measuring and breaking of text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/lists.hpp"

struct ImFont;

namespace loopnest::inline ui {

enum class Face : std::uint8_t { sans, bold, mono };

struct Font {
  Face face = Face::sans;
  float size = 14;  // of the em, as in CSS
};

namespace font {
inline constexpr Font figure{Face::bold, 30};
inline constexpr Font brand{Face::bold, 19};
inline constexpr Font title{Face::bold, 15};
inline constexpr Font body{Face::sans, 13.8F};
inline constexpr Font strong{Face::bold, 13.8F};
inline constexpr Font small{Face::sans, 12.3F};
inline constexpr Font small_strong{Face::bold, 12.3F};
inline constexpr Font code{Face::mono, 13.5F};
inline constexpr Font small_code{Face::mono, 12};
}  // namespace font

// Into the current ImGui context.
void load_fonts();
// Adds these to every face, once. The files must outlive the last frame.
void load_chinese_fonts(std::string_view regular, std::string_view bold);
// Whether the platform draws the characters that our fonts lack.
bool has_system_fonts();
ImFont* imgui_font(Face face);

// From ascender to descender, which is what ImGui calls a font's size.
float text_height(Font font);
float line_height(Font font);
float text_width(std::string_view text, Font font);

// The width of the widest of these texts, or of the text that each item has.
template <typename Text = std::identity>
float widest(const auto& items, Font font, Text text = {}) {
  float width = 0;
  for (const auto& item : items) width = std::max(width, text_width(std::invoke(text, item), font));
  return width;
}

// The one place where lines are broken.
std::vector<std::string_view> wrap(std::string_view text, Font font, float width);

// Cut short with an ellipsis where it is too wide.
std::string elided(std::string_view text, Font font, float width);
// The same for a layer's name, which loses its middle, since layers differ at their ends.
std::string elided_name(std::string_view name, Font font, float width);
// Up to two pixels smaller, where the text is too wide.
Font fitted(Font font, std::string_view text, float width);

// Whether a line may end before this byte: at a space, or beside a Chinese character, but never so that a line starts
// with closing punctuation or ends with opening punctuation.
bool may_break_at(std::string_view text, std::size_t at);

}  // namespace loopnest::inline ui
