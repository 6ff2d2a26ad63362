// An object in a config.json, whose errors name the file and the line.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "api/field.hpp"
#include "formats/reading.hpp"

namespace loopnest {

class ConfigSection {
 public:
  // The names that models have for one thing, the usual one first.
  using Keys = std::initializer_list<std::string_view>;

  // The file and its document must outlive it.
  ConfigSection(const SourceFile& file, Field object) : file_(&file), object_(std::move(object)) {}

  [[nodiscard]] std::optional<ConfigSection> section(std::string_view key) const;
  [[nodiscard]] std::optional<Field> find(std::string_view key) const { return object_.find(key); }
  // Where a key is or, if it is not there, where the object starts.
  [[nodiscard]] FileLine where(std::string_view key) const;

  // Empty unless the value is text.
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key, bool otherwise = false) const;
  // Throws Error unless the value is a whole number from `least` to the largest size.
  [[nodiscard]] std::optional<Count> whole(Keys keys, Count least = 1) const;
  // The same, for one that must be there.
  [[nodiscard]] Count size(Keys keys) const;

 private:
  const SourceFile* file_;
  Field object_;
  std::size_t start_ = 0;  // in the file's text
};

// Throws Error, with the file's name, for broken JSON.
Json parse_config(const SourceFile& file);

}  // namespace loopnest
