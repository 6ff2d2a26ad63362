#include "ui/kit/type.hpp"

#include <imgui.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "app/embedded.hpp"
#include "model/names.hpp"

namespace loopnest {
namespace {

// How many bytes of the text fit, in whole characters.
std::size_t fitting(std::string_view text, Font font, float width) {
  const char* rest = text.data();
  imgui_font(font.face)->CalcTextSizeA(text_height(font), std::max(width, font.size * 2), 0, &*text.begin(),
                                       text.data() + text.size(), &rest);
  return static_cast<std::size_t>(rest - text.data());
}

// Where the first line ends: at the last space that fits, or inside a word that is longer than a line.
std::size_t line_end(std::string_view text, Font font, float width) {
  const std::size_t most = fitting(text, font, width + 0.5F);
  if (most == text.size()) return most;
  std::size_t space = text.rfind(' ', most);
  // A number keeps its unit.
  if (space != std::string_view::npos && space > 0 && text[space - 1] >= '0' && text[space - 1] <= '9') {
    space = std::min(space, text.rfind(' ', space - 1));
  }
  return space == std::string_view::npos || space == 0 ? most : space;
}

}  // namespace

void load_fonts() {
  for (const std::string_view file : {embedded::sans_font(), embedded::bold_font(), embedded::mono_font()}) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                               text_height(font::body), &config);
  }
}

ImFont* imgui_font(Face face) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)]; }

float text_height(Font font) { return std::round(font.size * (font.face == Face::mono ? 1.257F : 1.3F)); }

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

}  // namespace loopnest
