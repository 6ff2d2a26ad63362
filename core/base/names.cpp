#include "base/names.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "base/message.hpp"

namespace loopnest::inline base {
namespace {

constexpr std::array<std::string_view, 5> byte_units{"B", "KB", "MB", "GB", "TB"};

std::string with_case(std::string_view text, char from, char to) {
  std::string result(text);
  for (char& c : result) {
    if (c >= from && c < from + 26) c = static_cast<char>(c - from + to);
  }
  return result;
}

std::optional<Count> unit_bytes(std::string_view text) {
  const std::string unit = upper(text);
  if (unit.empty() || unit == "BYTE" || unit == "BYTES") return 1;
  for (std::size_t i = 0; i < byte_units.size(); ++i) {
    const std::string letter(1, byte_units[i].front());
    if (unit == byte_units[i] || unit == letter || (i > 0 && unit == letter + "IB")) return Count{1} << (10 * i);
  }
  return std::nullopt;
}

// Levenshtein's distance, a row of its table at a time.
std::size_t edits(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < to.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i] ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({replaced, row[i] + 1, diagonal + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string upper(std::string_view text) { return with_case(text, 'a', 'A'); }
std::string lower(std::string_view text) { return with_case(text, 'A', 'a'); }

std::optional<Count> whole_number(std::string_view text) {
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  constexpr Count largest = std::numeric_limits<Count>::max();
  Count number = 0;
  for (const char digit : text) number = number > (largest - 9) / 10 ? largest : (number * 10) + (digit - '0');
  return number;
}

std::string excerpt(std::string_view text) {
  if (text.size() <= max_name_bytes) return std::string(text);
  std::size_t end = max_name_bytes;
  while (end > 0 && continues_character(text[end])) --end;
  return std::string(text.substr(0, end)) + "…";
}

std::string ascii_punctuation(std::string_view text) {
  using Replacement = std::pair<std::string_view, char>;
  static constexpr std::array<Replacement, 18> replacements{{{"\uFF08", '('},
                                                             {"\uFF09", ')'},
                                                             {"\uFF1A", ':'},
                                                             {"\uFF1B", ';'},
                                                             {"\uFF0C", ','},
                                                             {"\u3001", ','},
                                                             {"\uFF5C", '|'},
                                                             {"\uFF1D", '='},
                                                             {"\uFF0B", '+'},
                                                             {"\uFF0A", '*'},
                                                             {"\u00D7", '*'},
                                                             {"\u00B7", '*'},
                                                             {"\u3010", '['},
                                                             {"\u3011", ']'},
                                                             {"\uFF3B", '['},
                                                             {"\uFF3D", ']'},
                                                             {"\u3000", ' '},
                                                             {"\u00A0", ' '}}};
  std::string result;
  while (!text.empty()) {
    const auto found =
        static_cast<unsigned char>(text.front()) < 0x80U
            ? replacements.end()
            : std::ranges::find_if(replacements, [&](const auto& r) { return text.starts_with(r.first); });
    result += found == replacements.end() ? text.front() : found->second;
    text.remove_prefix(found == replacements.end() ? 1 : found->first.size());
  }
  return result;
}

bool same_name(std::string_view a, std::string_view b) {
  return upper(ascii_punctuation(a)) == upper(ascii_punctuation(b));
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) text += separator;
    text += parts[i];
  }
  return text;
}

std::string bytes_text(Count bytes) {
  for (std::size_t i = byte_units.size() - 1; i > 0; --i) {
    const Count unit = Count{1} << (10 * i);
    if (bytes < unit || bytes % (unit / 4) != 0) continue;
    constexpr std::array<std::string_view, 4> quarters{"", ".25", ".5", ".75"};
    return std::to_string(bytes / unit) + std::string(quarters[static_cast<std::size_t>(bytes % unit / (unit / 4))]) +
           " " + std::string(byte_units[i]);
  }
  return std::to_string(bytes) + " B";
}

Count parse_bytes(std::string_view text, const std::string& path) {
  text = trimmed(text);
  const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
  const std::vector<std::string_view> parts = split(number, '.');
  const std::string_view decimals = parts.size() == 2 ? parts[1] : "0";
  const std::optional<Count> whole = whole_number(parts[0]);
  const std::optional<Count> fraction = whole_number(decimals);
  const std::optional<Count> unit = unit_bytes(trimmed(text.substr(number.size())));
  if (!whole || !fraction || !unit || parts.size() > 2 || decimals.size() > 6) {
    fail("bytes_unreadable", "\"{text}\" is not a memory size; write it like 64 B, 128 KB or 1.5 MB",
         {{"text", excerpt(text)}}, path);
  }
  Count scale = 1;
  for (std::size_t i = 0; i < decimals.size(); ++i) scale *= 10;
  if (*unit == 1 && *fraction != 0) {
    fail("bytes_fractional", "{text} is not a whole number of bytes; round it", {{"text", excerpt(text)}}, path);
  }
  const Count bytes = std::min(saturating_product(*whole, *unit), max_bytes + 1) + (*fraction * *unit / scale);
  if (bytes < 1 || bytes > max_bytes) {
    fail("bytes_text_out_of_range", "{text} is out of range; a memory holds between 1 B and {max}",
         {{"text", excerpt(text)}, {"max", bytes_text(max_bytes)}}, path);
  }
  return bytes;
}

std::optional<std::string_view> nearest(std::string_view typed, std::span<const std::string_view> known) {
  const std::string word = lower(typed.substr(0, max_name_bytes));
  std::optional<std::string_view> best;
  std::size_t fewest = max_name_bytes;
  for (const std::string_view candidate : known) {
    const std::size_t distance = edits(word, lower(candidate));
    if (distance < fewest && 3 * distance <= 2 * std::max(word.size(), candidate.size())) {
      best = candidate;
      fewest = distance;
    }
  }
  return best;
}

}  // namespace loopnest::inline base
