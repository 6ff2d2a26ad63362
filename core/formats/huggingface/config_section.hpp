// An object in a config.json. Its errors name the file and the line, and it knows which of its keys were read.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/transformer.hpp"
#include "document/field.hpp"
#include "formats/reading.hpp"

namespace loopnest::inline formats {

// A text without its quotes, and any other value as JSON.
std::string plain_text(const Field& value);

// A list's items, or any other value alone.
std::vector<Field> items_of(const Field& value);

class ConfigSection {
 public:
  // The names that models have for one thing, the usual one first.
  using Keys = std::initializer_list<std::string_view>;
  using Members = std::vector<std::pair<std::string, Field>>;

  // The file, its document and the reading must outlive it.
  ConfigSection(const SourceFile& file, Field object, Reading& reading);

  [[nodiscard]] std::optional<ConfigSection> section(std::string_view key);
  // A null counts as left out, and an empty key is never there.
  std::optional<Field> find(std::string_view key);
  // Where a key is or, if it is not there, where the object starts.
  [[nodiscard]] FileLine where(std::string_view key) const;
  // A message's arguments: the key's {file} and {line}, {key} and these.
  [[nodiscard]] MessageArgs about(std::string_view key, MessageArgs more = {}) const;
  [[nodiscard]] MessageArgs::value_type file() const { return {"file", file_->name}; }
  void warn(Message warning) const { reading_->warn(std::move(warning)); }
  void warn_left_out(std::string_view key) const;
  [[noreturn]] void refuse_missing(std::string_view key) const;
  [[noreturn]] void refuse_unknown(std::string_view key, std::string_view type) const;

  // Trimmed and in lower case; empty unless the value is text.
  std::string text(std::string_view key);
  bool flag(std::string_view key, bool otherwise = false);
  // Throws Error unless the value is a whole number from `least` to `most`.
  std::optional<Count> whole(Keys keys, Count least = 1, Count most = max_size);
  // The same of a value inside the key's.
  [[nodiscard]] Count whole_in(std::string_view key, const Field& value, Count least, Count most = max_size) const;
  // `usual`, with a warning, if it is left out. Throws Error if that is 0.
  Count size(Keys keys, Count usual, Count most = max_size);
  // For a part that a model may lack: 0 if it is null, and `usual`, with a warning unless that is 0, if it is left out.
  Count size_or_none(Keys keys, Count usual);
  // The blocks that are `on` in the first of these that has an entry for each block: a list, or a letter each. Nothing
  // if none has. Throws Error for too few entries, or one that is among neither `on` nor `off`.
  std::optional<BlockSet> marked(Keys keys, Count blocks, std::string_view on, std::string_view off);
  // Both throw Error unless `part`, which is the key's value or default, divides `whole`.
  void require_divisor(std::string_view key, Count part, Count whole) const;
  [[nodiscard]] Count quotient(Count whole, std::string_view key, Count part) const;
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
