#include "base/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace loopnest::inline base {
namespace {

// Not std::format, whose floating-point tables would double the size of the worker.
std::string printed(const char* format, int decimals, double value) {
  std::array<char, 40> buffer{};
  std::snprintf(buffer.data(), buffer.size(), format, decimals, value);
  return buffer.data();
}

}  // namespace

std::string fixed(double value, int decimals) { return printed("%.*f", decimals, value); }
std::string in_digits(double value, int digits) { return printed("%.*g", digits, value); }

std::string short_decimal(double value, int most_decimals) {
  std::string text = fixed(value, most_decimals);
  if (most_decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string scientific(double value) {
  std::string text = printed("%.*e", 1, value);
  std::erase(text, '+');
  if (text.substr(1, 2) == ".0") text.erase(1, 2);
  return text;
}

std::string grouped(Count count) {
  std::string text = std::to_string(count);
  const std::size_t sign = count < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string percent(double fraction) {
  const double value = fraction * 100;
  if (value <= 0) return "0%";
  if (value < 0.05) return "<0.1%";
  if (value >= 99.5 && value < 100 - 1e-9) return fixed(std::min(value, 99.9), 1) + "%";
  return fixed(value, value < 9.95 ? 1 : 0) + "%";
}

std::string times(double ratio) {
  if (!std::isfinite(ratio)) return "–";
  if (ratio >= 1e9) return scientific(ratio) + "×";
  return (ratio < 9.995 ? fixed(ratio, 2) : grouped(std::llround(ratio))) + "×";
}

std::string rounded_bytes(Count bytes) {
  constexpr std::array units{" B", " KB", " MB", " GB", " TB", " PB"};
  // A reader adds small tiles up, and 512 B + 2 B + 512 B is not "1 KB".
  if (bytes < 10 * kb && bytes % 256 != 0) return grouped(bytes) + units[0];
  double size = real(bytes);
  std::size_t unit = 0;
  for (; unit + 1 < units.size() && size >= 1023.5; ++unit) size /= 1024;
  return (size < 99.95 ? short_decimal(size, size < 9.995 ? 2 : 1) : grouped(std::llround(size))) + units[unit];
}

std::string duration_text(double seconds) {
  if (seconds == 0) return "0 s";
  if (seconds >= 1e9) return scientific(seconds) + " s";
  // Each threshold lies where rounding would add a digit.
  if (seconds >= 999.95) return grouped(static_cast<Count>(std::llround(seconds))) + " s";
  constexpr std::array<std::string_view, 5> units{" s", " ms", " µs", " ns", " ps"};
  std::size_t unit = 0;
  for (; seconds < 0.99995 && unit + 1 < units.size(); ++unit) seconds *= 1000;
  const int decimals = 1 + static_cast<int>(seconds < 99.995) + static_cast<int>(seconds < 9.9995);
  return fixed(seconds, decimals).append(units[unit]);
}

}  // namespace loopnest::inline base
