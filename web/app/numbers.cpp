#include "app/numbers.hpp"

#include <charconv>
#include <cmath>

#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

// Divides by `step` until the value is short, and names the unit reached.
std::string in_units(double value, double step, const std::vector<std::string_view>& units) {
  std::size_t unit = 0;
  for (; unit + 1 < units.size() && value >= step - 0.5; ++unit) value /= step;
  return plain(value) + " " + std::string(units[unit]);
}

std::string in_three_digits(double value, std::string (*write)(double value, int decimals)) {
  if (value >= 99.95) return count_text(value);
  if (value <= 0) return "0";
  int decimals = 1;
  for (double limit = 9.995; value < limit && decimals < 9; ++decimals) limit /= 10;
  return write(value, decimals);
}

// "1,024" and "1 024" are 1024, but "1,5" is no whole number.
std::string without_separators(std::string_view text) {
  std::string digits;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool separator = text[i] == ',' || text[i] == ' ' || text[i] == '_';
    if (!separator || i == 0 || (text.size() - i) % 4 != 0) digits += text[i];
  }
  return digits;
}

}  // namespace

std::string abbreviated(double count) {
  if (count < 1e4) return grouped(std::llround(count));
  if (count < 1e15) return in_units(count / 1000, 1000, {"k", "M", "G", "T"});
  return scientific(count);
}

std::string count_text(double count) { return count < 1e9 ? grouped(std::llround(count)) : abbreviated(count); }

std::string significant(double value) { return in_three_digits(value, fixed); }
std::string plain(double value) { return in_three_digits(value, short_decimal); }

std::string energy_text(double pj) { return in_units(pj, 1000, {"pJ", "nJ", "µJ", "mJ", "J"}); }

std::string time_text(double seconds) { return in_units(seconds * 1e9, 1000, {"ns", "µs", "ms", "s"}); }

std::string power_text(double mw) { return in_units(mw, 1000, {"mW", "W", "kW"}); }

Count parse_count(std::string_view text, const std::string& name, Count least, Count most) {
  const std::string digits = without_separators(trimmed(text));
  const char* const end = digits.data() + digits.size();
  Count value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc{} || stop != end || value < least || value > most) {
    fail("typed_count", "{name} must be a whole number from {least} to {most}",
         {{"name", name}, {"least", least}, {"most", grouped(most)}});
  }
  return value;
}

std::vector<Count> slider_stops(Count least, Count most, bool halves) {
  std::vector<Count> stops;
  for (Count power = least; power <= most; power *= 2) {
    stops.push_back(power);
    if (halves && power > 1 && power < most) stops.push_back(power / 2 * 3);
  }
  return stops;
}

}  // namespace loopnest::inline app
