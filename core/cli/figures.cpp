#include "cli/figures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

namespace loopnest::inline cli {

std::string exact_or_rough(double count) { return count <= 0x1p53 ? grouped(std::llround(count)) : scientific(count); }

std::string decimal(double value) {
  return value > 0 && value < 0.1 ? std::format("{:#.2g}", value) : std::format("{:.2f}", value);
}

std::string decimal_energy(double pj) {
  constexpr std::array<const char*, 5> units{"pJ", "nJ", "µJ", "mJ", "J"};
  std::size_t unit = 0;
  for (; pj >= 999.995 && unit + 1 < units.size(); ++unit) pj /= 1000;
  return decimal(pj) + " " + units[unit];
}

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return text;
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

std::string bar(double fraction, std::size_t cells) {
  constexpr std::array<const char*, 8> ends{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  if (!(fraction > 0)) return "";
  const auto eighths = static_cast<std::size_t>(std::ceil(fraction * 8 * static_cast<double>(cells)));
  return repeated("█", eighths / 8) + ends[eighths % 8];
}

}  // namespace loopnest::inline cli
