#include "cli/figures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

namespace loopnest {

std::string grouped(Count count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string grouped(double count) {
  return count <= 0x1p53 ? grouped(Count{std::llround(count)}) : std::format("{:.3g}", count);
}

std::string decimal(double value) {
  return value > 0 && value < 0.1 ? std::format("{:#.2g}", value) : std::format("{:.2f}", value);
}

std::string percent(double fraction) {
  const double value = 100 * fraction;
  if (value > 0 && value < 0.05) return "<0.1%";
  if (value > 0 && value < 9.95) return std::format("{:.1f}%", value);
  if (value >= 99.5 && value < 100) return std::format("{:.1f}%", std::min(value, 99.9));
  return std::format("{:.0f}%", value);
}

std::string times(double ratio) {
  return std::isfinite(ratio) ? std::format("{:.{}f}×", ratio, ratio < 10 ? 2 : 1) : "–";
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

}  // namespace loopnest
