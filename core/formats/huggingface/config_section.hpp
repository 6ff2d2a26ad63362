// An object in a config.json. Its errors name the file and the line, and it knows which of its keys were read.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "document/field.hpp"
#include "formats/reading.hpp"

namespace loopnest::inline formats {

class ConfigSection {
 public:
  // The names that models have for one thing, the usual one first.
  using Keys = std::initializer_list<std::string_view>;
  using Members = std::vector<std::pair<std::string, Field>>;

  // The file, its document and the reading must outlive it.
  ConfigSection(const SourceFile& file, Field object, Reading& reading);

  [[nodiscard]] std::optional<ConfigSection> section(std::string_view key);
  // A null counts as left out.
  std::optional<Field> find(std::string_view key);
  // Where a key is or, if it is not there, where the object starts.
  [[nodiscard]] FileLine where(std::string_view key) const;
  [[nodiscard]] MessageArgs::value_type file() const { return {"file", file_->name}; }
  void warn(Message warning) const { reading_->warn(std::move(warning)); }
  void warn_left_out(std::string_view key) const;

  // Empty unless the value is text.
  std::string text(std::string_view key);
  bool flag(std::string_view key, bool otherwise = false);
  // Throws Error unless the value is a whole number from `least` to the largest size.
  std::optional<Count> whole(Keys keys, Count least = 1);
  // The same of a value inside the key's.
  [[nodiscard]] Count whole_in(std::string_view key, const Field& value, Count least) const;
  // `usual`, with a warning, if it is left out. Throws Error if that is 0.
  Count size(Keys keys, Count usual);
  // For a part that a model may lack: 0 if it is null, and `usual`, with a warning unless that is 0, if it is left out.
  Count size_or_none(Keys keys, Count usual);
  // Counts as read those of the keys that only say this value again.
  void accept(Keys keys, Count value);

  [[nodiscard]] bool is_null(std::string_view key) const;
  // In the file's order.
  [[nodiscard]] Members unread() const;

 private:
  const SourceFile* file_;
  Field object_;
  Reading* reading_;
  Members members_;
  std::set<std::string, std::less<>> read_;
  std::size_t start_ = 0;  // in the file's text
};

// Throws Error, with the file's name, for broken JSON.
Json parse_config(const SourceFile& file);

}  // namespace loopnest::inline formats
