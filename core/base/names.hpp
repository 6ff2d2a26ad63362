// Small helpers for the names and sizes that people type.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/count.hpp"
#include "base/lists.hpp"

namespace loopnest::inline base {

// ASCII letters only; other bytes stay as they are.
std::string upper(std::string_view text);
std::string lower(std::string_view text);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

// In UTF-8.
constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

// Digits and nothing else. A number too large for a Count gives the largest one.
std::optional<Count> whole_number(std::string_view text);

// The start of a long text, cut between characters, to quote in a message.
std::string excerpt(std::string_view text);

// Turns the full-width punctuation that a Chinese keyboard types, and no-break spaces, into ASCII.
std::string ascii_punctuation(std::string_view text);

// But for letter case and the width of punctuation.
bool same_name(std::string_view a, std::string_view b);

std::string_view trimmed(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);

// Wherever it occurs.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

// "M, N, K" for anything with a `name`.
std::string name_list(const auto& items) {
  return joined(mapped(items, [](const auto& item) -> const std::string& { return item.name; }));
}

// "64 B", "128 KB", "1.5 MB". A KB is 1,024 B. Exact: a size that no unit states in two decimals is given in bytes.
std::string bytes_text(Count bytes);

// Reads "64", "64B", "128 kb", "1.5MiB". Anything else is an Error at `path`.
Count parse_bytes(std::string_view text, const std::string& path);

// The known word that the fewest edits, in any letter case, make of the typed one; none if all are far off.
std::optional<std::string_view> nearest(std::string_view typed, std::span<const std::string_view> known);

}  // namespace loopnest::inline base
