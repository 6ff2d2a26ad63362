// YAML as Timeloop reads it, in a plain tree whose values know their lines.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/reading.hpp"

namespace loopnest::inline formats {

// Keys are compared in this form: Timeloop's files vary in letter case, and between hyphens and underscores.
std::string yaml_key(std::string_view key);

struct Yaml {
  enum class Kind : std::uint8_t { null, scalar, list, map };

  Kind kind = Kind::null;
  FileLine where;
  std::string key;          // in the map that holds it, as written
  std::string tag;          // such as "!Container"
  std::string text;         // of a scalar
  std::vector<Yaml> items;  // of a list or a map

  // A map's value, unless it is null. Throws Error if the key is there twice.
  [[nodiscard]] const Yaml* find(std::string_view name) const;
};

// Throws Error unless the map has such a list.
const std::vector<Yaml>& list_in(const Yaml& map, const std::string& key);
// Empty if the map has none.
std::string text_in(const Yaml& map, std::string_view key);
// Timeloop's front end skips such a key.
inline bool is_ignored(std::string_view key) { return has_text(key, "ignore"); }
bool is_true(std::string_view text);
// Whether it holds no text at any depth.
bool is_empty(const Yaml& value);

[[noreturn]] void refuse_length(const FileLine& where, const std::string& key, std::size_t most);
void check_length(const Yaml& value, std::size_t most);

// The documents of a text, with aliases expanded and with `<<` and Timeloop's recursive `<<<` merged. `locate` says
// where a line of the text, counted from 1, came from. Throws Error for broken YAML and past the limits on nesting and
// on values.
std::vector<Yaml> parse_yaml(const std::string& text, const std::function<FileLine(Count)>& locate);

}  // namespace loopnest::inline formats
