#include "ui/kit/theme.hpp"

#include <algorithm>
#include <cmath>

namespace loopnest::inline ui {
namespace {

// The tensors take Okabe and Ito's orange, sky blue, purple and green, which colour-blind readers can tell apart.
constexpr Theme light_theme{
    .page = {0xF5F4F0},
    .card = {0xFFFFFF},
    .well = {0xF1F0EC},
    .rule = {0xE4E2DC},
    .border = {0xCFCDC6},
    .ink = {0x1C2029},
    .muted = {0x616773},
    .accent = {0x4B45C6},
    .accent_wash = {0xECEBFB},
    .on_accent = {0xFFFFFF},
    .good = {0x0B7552},
    .warning = {0x8A5300},
    .warning_wash = {0xFDF2DC},
    .danger = {0xB3261E},
    .danger_wash = {0xFCEBE9},
    .neutral = {0xA6ACB9},
    .on_tensor = {0x11151C},
    .inputs = {{{0xEDA92B}, {0x5CB3E8}, {0xD68DB6}}},
    .output = {0x1FA981},
    .outer_level = {0x39425A},
    .inner_level = {0xB4BCCE},
};

constexpr Theme dark_theme{
    .page = {0x111318},
    .card = {0x1A1D25},
    .well = {0x252934},
    .rule = {0x2C303C},
    .border = {0x424858},
    .ink = {0xE9EAEE},
    .muted = {0x9CA3B2},
    .accent = {0xA5A1FF},
    .accent_wash = {0x2B2B4D},
    .on_accent = {0x15142E},
    .good = {0x5AD1A5},
    .warning = {0xF2C16B},
    .warning_wash = {0x362C18},
    .danger = {0xFF9C92},
    .danger_wash = {0x3D2020},
    .neutral = {0x656D80},
    .on_tensor = {0x11151C},
    .inputs = {{{0xE8AB3C}, {0x5CB3E8}, {0xD68DB6}}},
    .output = {0x27B089},
    .outer_level = {0xC5CCDD},
    .inner_level = {0x4F5870},
};

}  // namespace

Colour mixed(Colour from, Colour to, float amount) {
  Colour mix{0, std::lerp(from.alpha, to.alpha, amount)};
  for (const unsigned shift : {0U, 8U, 16U}) {
    const auto channel = [&](Colour colour) { return static_cast<float>(colour.rgb >> shift & 255U); };
    mix.rgb |= static_cast<std::uint32_t>(std::lround(std::lerp(channel(from), channel(to), amount))) << shift;
  }
  return mix;
}

Colour Theme::tensor(const Workload& workload, TensorId id) const {
  return id == workload.output() ? output : inputs.at(id);
}

Colour Theme::level(const Arch& arch, LevelId id) const {
  const auto last = static_cast<float>(std::max<std::size_t>(arch.levels.size(), 2) - 1);
  return mixed(outer_level, inner_level, std::min(1.0F, static_cast<float>(id) / last));
}

const Theme& theme_for(bool dark) { return dark ? dark_theme : light_theme; }

}  // namespace loopnest::inline ui
