#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/names.hpp"
#include "cli/flags/flags.hpp"
#include "report/knob_values.hpp"

namespace loopnest::inline cli {
namespace {

Count whole_of(std::string_view typed, const std::string& flag, Count most) {
  return read_as(flag, number(typed), [&](const Field& field) { return field.whole(1, most); });
}

}  // namespace

Json height_width(const std::string& text) {
  const std::vector<std::string> sides = factors(text);
  return sides.size() == 1 ? number(sides[0]) : Json::array(sides, number);
}

std::pair<std::string, Json> name_and_number(std::string_view text, const std::string& flag) {
  const std::vector<std::string_view> sides = split(text, '=');
  if (sides.size() != 2) {
    fail("flag_needs_names", "{flag} takes NAME=NUMBER, and \"{text}\" is not that",
         {{"flag", flag}, {"text", std::string(text)}});
  }
  return {std::string(trimmed(sides[0])), number(sides[1])};
}

std::vector<std::string> factors(std::string text) {
  text = replaced(text, "×", "x");
  std::ranges::replace_if(text, [](char c) { return c == 'X' || c == '*' || c == ','; }, 'x');
  const std::vector<std::string_view> parts = split(text, 'x');
  return {parts.begin(), parts.end()};
}

Json named_sizes(const std::string& text, const std::string& flag) {
  Json sizes = Json::object();
  for (const std::string_view part : split(text, ',')) {
    auto [name, size] = name_and_number(part, flag);
    sizes.set(name, std::move(size));
  }
  return sizes;
}

std::vector<KnobValue> values_of(std::string_view typed, const std::string& flag, Knob knob) {
  return amending_errors([&] { return parse_values(knob, typed); },
                         [&](Message& error) { error.text.insert(0, flag + ": "); });
}

std::vector<Count> list_of(const Flag& typed, const std::string& flag, Knob knob) {
  return typed ? mapped(values_of(*typed, flag, knob), &KnobValue::value) : std::vector<Count>();
}

Json number(std::string_view typed) {
  const std::string_view text = trimmed(typed);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return text;
  return value == std::floor(value) && std::abs(value) <= 0x1p53 ? Json(static_cast<Count>(value)) : Json(value);
}

Json fraction(std::string_view typed) {
  const std::string_view text = trimmed(typed);
  if (!text.ends_with('%')) return number(text);
  const Json percent = number(text.substr(0, text.size() - 1));
  return Field(percent).is_number() ? Json(Field(percent).number() / 100) : Json(text);
}

double real_of(Json value, const std::string& flag) { return read_as(flag, std::move(value), &Field::number); }

Count size_of(std::string_view typed, const std::string& flag) { return whole_of(typed, flag, max_size); }

Count bits_of(std::string_view typed, const std::string& flag) { return whole_of(typed, flag, max_bits); }

HeightWidth sides_of(const std::string& typed, const std::string& flag) {
  return read_as(flag, height_width(typed), [](const Field& field) { return decode_pair(field, 1, max_size); });
}

}  // namespace loopnest::inline cli
