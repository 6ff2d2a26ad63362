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
  std::string text;         // of a scalar
  std::vector<Yaml> items;  // of a list or a map

  // A map's value, unless it is null. Throws Error if the key is there twice.
  [[nodiscard]] const Yaml* find(std::string_view name) const;
};

// The documents of a text, with aliases expanded and with `<<` and Timeloop's recursive `<<<` merged. `locate` says
// where a line of the text, counted from 1, came from. Throws Error for broken YAML and past the limits on nesting and
// on values.
std::vector<Yaml> parse_yaml(const std::string& text, const std::function<FileLine(Count)>& locate);

}  // namespace loopnest::inline formats
