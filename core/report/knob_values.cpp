#include "report/knob_values.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/names.hpp"

namespace loopnest::inline report {
namespace {

template <typename Number>
Number towards(Number value, Number end) {
  return value < end ? std::min(2 * value, end) : std::max(value / 2, end);
}

std::string all_replaced(std::string text, std::initializer_list<std::string_view> marks, std::string_view by) {
  for (const std::string_view mark : marks) text = replaced(text, mark, by);
  return text;
}

[[noreturn]] void fail_values(Knob knob, std::string_view text) {
  const char* const counts = knob == Knob::shape ? "8×32, 16×16" : "8, 12, 16";
  const char* const doubling = knob == Knob::shape ? "4×64–64×4" : "4–64";
  fail("sweep_values_typed", "\"{text}\" cannot be read; type a list such as {list}, or a range such as {range}",
       {{"text", excerpt(trimmed(text))},
        {"list", knob == Knob::bytes ? "24 B, 48 B, 96 B" : counts},
        {"range", knob == Knob::bytes ? "32–512 KB" : doubling}});
}

Count parse_side(Knob knob, std::string_view side, std::string_view whole) {
  const std::optional<Count> count = whole_number(trimmed(side));
  if (!count || *count < 1 || *count > max_size) fail_values(knob, whole);
  return *count;
}

// A bare number takes the unit of the last size, unless that would make it the larger: "32-512 KB", "512-2 KB".
Count parse_size(std::string_view text, std::string_view last) {
  const std::string_view unit = last.substr(std::min(last.find_first_not_of("0123456789. "), last.size()));
  if (whole_number(text)) {
    const Count scaled = parse_bytes(std::string(text) + std::string(unit), {});
    if (scaled <= parse_bytes(last, {})) return scaled;
  }
  return parse_bytes(text, {});
}

KnobValue parse_value(Knob knob, std::string_view text, std::string_view last, std::string_view whole) {
  // "1,024" must not become 1 and 24.
  if (text.empty() || (text.front() == '0' && !text.starts_with("0."))) fail_values(knob, whole);
  if (knob == Knob::bytes) return {std::max<Count>(parse_size(text, last), 1)};
  if (knob == Knob::words_per_cycle) {
    const bool decimal =
        text.find_first_not_of("0123456789.") == std::string_view::npos && text.find('.') == text.rfind('.');
    const double rate = decimal ? std::strtod(std::string(text).c_str(), nullptr) : 0;
    if (rate < least_rate || rate > real(max_size)) fail_values(knob, whole);
    return {.rate = rate};
  }
  const std::vector<std::string_view> sides = split(text, 'x');
  if (sides.size() != (knob == Knob::shape ? 2 : 1)) fail_values(knob, whole);
  return {parse_side(knob, sides.front(), whole), knob == Knob::shape ? parse_side(knob, sides.back(), whole) : 1};
}

}  // namespace

std::vector<KnobValue> value_range(KnobValue first, KnobValue last) {
  std::vector<KnobValue> values{first};
  while (values.back() != last) {
    values.push_back({towards(values.back().value, last.value), towards(values.back().cols, last.cols),
                      towards(values.back().rate, last.rate)});
  }
  return values;
}

std::vector<KnobValue> parse_values(Knob knob, std::string_view text) {
  std::string typed = all_replaced(lower(ascii_punctuation(text)), {";", "、"}, ",");
  typed = all_replaced(all_replaced(typed, {"–", "—", "...", "..", "…", "to", "~", "～"}, "-"), {"×", "*"}, "x");
  std::vector<std::string_view> items = split(typed, ',');
  std::erase_if(items, [](std::string_view item) { return trimmed(item).empty(); });
  if (items.empty() || items.size() > max_points) fail_values(knob, text);
  const std::string_view last = trimmed(split(items.back(), '-').back());
  if (last.empty()) fail_values(knob, text);

  std::vector<KnobValue> values;
  for (const std::string_view item : items) {
    const std::vector<std::string_view> ends = split(item, '-');
    if (ends.size() > 2) fail_values(knob, text);
    const KnobValue first = parse_value(knob, trimmed(ends.front()), last, text);
    for (const KnobValue& value : value_range(first, parse_value(knob, trimmed(ends.back()), last, text))) {
      if (!contains(values, value)) values.push_back(value);
    }
  }
  return values;
}

}  // namespace loopnest::inline report
