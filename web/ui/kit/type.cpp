#include "ui/kit/type.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "app/embedded.hpp"
#include "base/names.hpp"

namespace loopnest::inline ui {
namespace {

// How many bytes of the text fit, in whole characters.
std::size_t fitting(std::string_view text, Font font, float width) {
  const char* rest = text.data();
  imgui_font(font.face)->CalcTextSizeA(text_height(font), std::max(width, font.size * 2), 0, &*text.begin(),
                                       text.data() + text.size(), &rest);
  return static_cast<std::size_t>(rest - text.data());
}

// Where the first line ends: at the last break that fits, or inside a word that is longer than a line.
std::size_t line_end(std::string_view text, Font font, float width) {
  const std::size_t most = fitting(text, font, width + 0.5F);
  for (std::size_t end = most; end > 0; --end) {
    if (may_break_at(text, end)) return end;
  }
  return most;
}

// ImGui sizes a font from ascender to descender, and these are that height in ems.
float ems_high(Face face) { return face == Face::mono ? 1.257F : 1.3F; }
constexpr float chinese_ems_high = 1.2F * 1.04F;  // a little larger than the Latin letters, for its finer strokes

void add_font(std::string_view file, float size, bool merged) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merged;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()), size,
                                             &config);
}

constexpr int faces = 3;

// A platform that can draw the characters which these fonts lack leaves its ImFontLoader in the atlas's UserData.
void add_faces(std::string_view chinese, std::string_view bold_chinese) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const float size = text_height(font::body);
  const std::array files{embedded::sans_font(), embedded::bold_font(), embedded::mono_font()};
  for (const Face face : {Face::sans, Face::bold, Face::mono}) {
    add_font(files.at(static_cast<std::size_t>(face)), size, false);
    const float chinese_size = size * chinese_ems_high / ems_high(face);
    if (face == Face::bold && !bold_chinese.empty()) add_font(bold_chinese, chinese_size, true);
    add_font(chinese, chinese_size, true);
    if (!has_system_fonts()) continue;
    ImFontConfig last_resort;
    last_resort.MergeMode = true;
    last_resort.FontLoader = static_cast<const ImFontLoader*>(atlas.UserData);
    last_resort.SizePixels = size / ems_high(face);
    atlas.AddFont(&last_resort);
  }
}

constexpr std::string_view closing = "，。、；：？！）】》”’…×%,.;:?!)]";
constexpr std::string_view opening = "（【《“‘([";

// From U+3000 on, which UTF-8 starts with these bytes.
bool is_chinese(std::string_view character) { return static_cast<unsigned char>(character.front()) >= 0xE3U; }

bool among(std::string_view character, std::string_view set) { return set.find(character) != std::string_view::npos; }

}  // namespace

void load_fonts() { add_faces(embedded::switch_font(), {}); }

// A font takes each character from the first source that has it, and the system's has all: so the faces are made anew.
void load_chinese_fonts(std::string_view regular, std::string_view bold) {
  if (ImGui::GetIO().Fonts->Fonts.Size == faces) add_faces(regular, bold);
}

bool has_system_fonts() { return ImGui::GetIO().Fonts->UserData != nullptr; }

ImFont* imgui_font(Face face) {
  const ImVector<ImFont*>& fonts = ImGui::GetIO().Fonts->Fonts;
  return fonts[fonts.Size - faces + static_cast<int>(face)];
}

float text_height(Font font) { return std::round(font.size * ems_high(font.face)); }

float line_height(Font font) { return std::round(font.size * 1.45F); }

float text_width(std::string_view text, Font font) {
  if (text.empty()) return 0;
  return imgui_font(font.face)
      ->CalcTextSizeA(text_height(font), FLT_MAX, 0, &*text.begin(), text.data() + text.size())
      .x;
}

std::vector<std::string_view> wrap(std::string_view text, Font font, float width) {
  std::vector<std::string_view> lines;
  for (std::string_view rest : split(text, '\n')) {
    while (!rest.empty()) {
      const std::size_t end = line_end(rest, font, width);
      lines.push_back(rest.substr(0, end));
      rest = trimmed(rest.substr(end));
    }
  }
  return lines;
}

std::string elided(std::string_view text, Font font, float width) {
  if (text.empty() || text_width(text, font) <= width + 0.5F) return std::string(text);
  const std::size_t most = fitting(text, font, width - text_width("…", font));
  return std::string(text.substr(0, most)) + (most < text.size() ? "…" : "");
}

std::string elided_name(std::string_view name, Font font, float width) {
  if (text_width(name, font) <= width + 0.5F) return std::string(name);
  // In a narrow place the end alone says most.
  const std::string head =
      (width < 24 * font.size ? "" : std::string(name.substr(0, fitting(name, font, width / 4)))) + "…";
  const float room = width - text_width(head, font);
  std::size_t tail = name.size();
  for (std::size_t at = tail; at-- > 0;) {
    if (continues_character(name[at])) continue;
    if (text_width(name.substr(at), font) > room) break;
    tail = at;
  }
  // The last digits of a number would read as another number.
  while (tail > 0 && tail + 1 < name.size() && is_digit(name[tail - 1]) && is_digit(name[tail])) ++tail;
  return head + std::string(name.substr(tail));
}

Font fitted(Font font, std::string_view text, float width) {
  for (int step = 0; step < 4 && text_width(text, font) > width + 0.5F; ++step) font.size -= 0.5F;
  return font;
}

bool may_break_at(std::string_view text, std::size_t at) {
  if (at >= text.size() || text[at] == ' ') return true;
  if (at == 0 || continues_character(text[at])) return false;
  std::size_t start = at - 1;
  while (start > 0 && continues_character(text[start])) --start;
  std::size_t end = at + 1;
  while (end < text.size() && continues_character(text[end])) ++end;
  const std::string_view before = text.substr(start, at - start);
  const std::string_view after = text.substr(at, end - at);
  return (is_chinese(before) || is_chinese(after)) && !among(after, closing) && !among(before, opening);
}

}  // namespace loopnest::inline ui
