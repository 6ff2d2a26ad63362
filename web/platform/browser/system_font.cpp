#include "platform/browser/system_font.hpp"

#include <emscripten/val.h>
#include <imgui_internal.h>

#include <cmath>
#include <string>
#include <vector>

namespace loopnest::inline platform {
namespace {

using emscripten::val;

// A context on a square canvas, with the font set.
val canvas_for(float em, int side) {
  val canvas = val::global("document").call<val>("createElement", val("canvas"));
  canvas.set("width", side);
  canvas.set("height", side);
  val options = val::object();
  options.set("willReadFrequently", true);
  val context = canvas.call<val>("getContext", val("2d"), options);
  context.set("font", std::to_string(em) + "px sans-serif");
  return context;
}

std::vector<unsigned char> coverage(const val& context, int side) {
  const auto rgba = emscripten::convertJSArrayToNumberVector<unsigned char>(
      context.call<val>("getImageData", 0, 0, side, side)["data"]);
  std::vector<unsigned char> alpha(rgba.size() / 4);
  for (std::size_t i = 0; i < alpha.size(); ++i) alpha[i] = rgba[(4 * i) + 3];
  return alpha;
}

bool load_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/, ImWchar codepoint,
                ImFontGlyph* glyph, float* advance_only) {
  if (codepoint < 0xA0) return false;
  const float density = baked->RasterizerDensity;
  const float em = baked->Size * source->SizePixels / source->DstFont->Sources[0]->SizePixels * density;
  const float margin = std::ceil(em / 4);
  const float baseline = std::ceil(em) + margin;
  const auto side = static_cast<int>(baseline + (2 * margin));
  const val context = canvas_for(em, side);
  const val character = val::global("String").call<val>("fromCodePoint", static_cast<unsigned>(codepoint));
  const float advance = context.call<val>("measureText", character)["width"].as<float>() / density;
  if (advance_only != nullptr) {
    *advance_only = advance;
    return true;
  }
  glyph->PackId = ImFontAtlasPackAddRect(atlas, side, side);
  if (glyph->PackId == ImFontAtlasRectId_Invalid) return false;
  glyph->Codepoint = codepoint;
  glyph->AdvanceX = advance;
  glyph->Visible = true;
  glyph->X0 = -margin / density;
  glyph->Y0 = std::round(baked->Ascent) - (baseline / density);
  glyph->X1 = glyph->X0 + (static_cast<float>(side) / density);
  glyph->Y1 = glyph->Y0 + (static_cast<float>(side) / density);
  context.call<void>("fillText", character, margin, baseline);
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, glyph->PackId),
                                     coverage(context, side).data(), ImTextureFormat_Alpha8, side);
  return true;
}

}  // namespace

ImFontLoader* system_font_loader() {
  static ImFontLoader loader;
  loader.Name = "system";
  loader.FontBakedLoadGlyph = load_glyph;
  return &loader;
}

}  // namespace loopnest::inline platform
