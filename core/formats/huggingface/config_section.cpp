#include "formats/huggingface/config_section.hpp"

#include <algorithm>

#include "base/names.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::size_t most_keys = 10'000;

// Where the first object from `start` on has this key itself. The parser keeps no positions, and only errors need them.
std::size_t key_position(std::string_view text, std::size_t start, std::string_view key) {
  const std::string quoted = '"' + std::string(key) + '"';
  Count depth = 0;
  bool in_text = false;
  for (std::size_t at = text.find('{', start); at < text.size(); ++at) {
    const char c = text[at];
    if (in_text) {
      if (c == '\\') ++at;
      in_text = c != '"';
    } else if (c == '"') {
      if (depth == 1 && text.substr(at).starts_with(quoted)) return at;
      in_text = true;
    } else if (c == '{') {
      ++depth;
    } else if (c == '}' && --depth == 0) {
      break;
    }
  }
  return start;
}

std::vector<std::string> marks_in(const Field& value) {
  if (value.is_text())
    return mapped(value.text().substr(0, max_blocks), [](char letter) { return std::string{letter}; });
  if (!value.is_list()) return {};
  return mapped(value.items(), plain_text);
}

}  // namespace

std::string plain_text(const Field& value) { return value.is_text() ? value.text() : value.copy().text(); }

std::vector<Field> items_of(const Field& value) { return value.is_list() ? value.items() : std::vector<Field>{value}; }

ConfigSection::ConfigSection(const SourceFile& file, Field object, Reading& reading)
    : file_(&file), object_(std::move(object)), reading_(&reading), members_(object_.members(most_keys)) {}

std::optional<Field> ConfigSection::find(std::string_view key) {
  read_.emplace(key);
  return key.empty() ? std::nullopt : object_.find(key);
}

std::optional<ConfigSection> ConfigSection::section(std::string_view key) {
  const std::optional<Field> field = find(key);
  if (!field || !field->is_object()) return std::nullopt;
  ConfigSection inner(*file_, *field, *reading_);
  inner.start_ = key_position(file_->text, start_, key);
  return inner;
}

FileLine ConfigSection::where(std::string_view key) const {
  const std::string_view before = std::string_view(file_->text).substr(0, key_position(file_->text, start_, key));
  return {file_->name, 1 + std::ranges::count(before, '\n')};
}

MessageArgs ConfigSection::about(std::string_view key, MessageArgs more) const {
  more.emplace(more.begin(), "key", excerpt(key));
  return where(key).with(std::move(more));
}

void ConfigSection::warn_left_out(std::string_view key) const {
  warn(message("config_part_left_out", "{file}: the part of the model that {key} describes is left out",
               {file(), {"key", excerpt(key)}}));
}

void ConfigSection::refuse_missing(std::string_view key) const {
  fail("config_key_missing", "{file}, line {line}: the model has no {key}; add it", about(key));
}

void ConfigSection::refuse_unknown(std::string_view key, std::string_view type) const {
  fail("config_unknown_key",
       "{file}, line {line}: {key} speaks of the model's layers, and is not understood in a \"{type}\" model. Remove "
       "it if the model does not use it; otherwise list the model's GEMMs in a CSV file",
       about(key, {{"type", std::string(type)}}));
}

std::string ConfigSection::text(std::string_view key) {
  const std::optional<Field> field = find(key);
  return field && field->is_text() ? lower(trimmed(field->text())) : "";
}

bool ConfigSection::flag(std::string_view key, bool otherwise) {
  const std::optional<Field> field = find(key);
  if (!field) return otherwise;
  if (field->is_flag()) return field->flag();
  fail("config_not_a_flag", "{file}, line {line}: {key} must be true or false", about(key));
}

Count ConfigSection::whole_in(std::string_view key, const Field& value, Count least, Count most) const {
  try {
    return value.whole(least, most);
  } catch (const Error&) {
    fail("config_not_a_size",
         "{file}, line {line}: {key} is {text}; it must be a whole number from {min} to {max}, without quotes",
         about(key, {{"text", excerpt(value.copy().text())}, {"min", least}, {"max", most}}));
  }
}

std::optional<Count> ConfigSection::whole(Keys keys, Count least, Count most) {
  for (const std::string_view key : keys) {
    const std::optional<Field> field = find(key);
    if (!field) continue;
    const Count value = whole_in(key, *field, least, most);
    accept(keys, value);
    return value;
  }
  return std::nullopt;
}

Count ConfigSection::size(Keys keys, Count usual, Count most) {
  if (const std::optional<Count> value = whole(keys, 1, most)) return *value;
  const std::string key(*keys.begin());
  if (usual == 0) refuse_missing(key);
  warn(message("config_default", "{file} does not give {key}; it is taken as {value}, the default of its model type",
               {file(), {"key", key}, {"value", usual}}));
  return usual;
}

Count ConfigSection::size_or_none(Keys keys, Count usual) {
  if (const std::optional<Count> value = whole(keys, 0)) return *value;
  const bool none = usual == 0 || std::ranges::any_of(keys, [&](std::string_view key) { return is_null(key); });
  return none ? 0 : size(keys, usual);
}

std::optional<BlockSet> ConfigSection::marked(Keys keys, Count blocks, std::string_view on, std::string_view off) {
  std::optional<BlockSet> set;
  for (const std::string_view key : keys) {
    const std::optional<Field> field = find(key);
    const std::vector<std::string> marks = field && !set ? marks_in(*field) : std::vector<std::string>{};
    if (marks.empty()) continue;
    if (std::ssize(marks) < blocks) {
      fail("config_list_short",
           "{file}, line {line}: {key} has {entries} entries; give one for each of {blocks} layers",
           about(key, {{"entries", Count{std::ssize(marks)}}, {"blocks", blocks}}));
    }
    set = blocks_where(blocks, [&](Count block) {
      const std::string mark = lower(trimmed(marks[static_cast<std::size_t>(block)]));
      if (is_one_of(mark, on) || is_one_of(mark, off)) return is_one_of(mark, on);
      fail(
          "config_layer_unknown",
          "{file}, line {line}: {key} has a layer \"{kind}\", which is not known; list the model's GEMMs in a CSV file",
          about(key, {{"kind", excerpt(mark)}}));
    });
  }
  return set;
}

void ConfigSection::require_divisor(std::string_view key, Count part, Count whole) const {
  if (whole % part == 0) return;
  const MessageArgs args = about(key, {{"part", part}, {"whole", whole}});
  if (!object_.find(key)) {
    fail("config_default_unfit",
         "{file}, line {line}: {key} is not given, and its default of {part} does not divide {whole}; add it", args);
  }
  fail("config_not_a_divisor", "{file}, line {line}: {key} is {part}, which does not divide {whole}; correct it", args);
}

Count ConfigSection::quotient(Count whole, std::string_view key, Count part) const {
  require_divisor(key, part, whole);
  return whole / part;
}

void ConfigSection::accept(Keys keys, Count value) {
  for (const std::string_view key : keys) {
    const std::optional<Field> field = object_.find(key);
    if (field && field->is_number() && field->number() == real(value)) read_.emplace(key);
  }
}

bool ConfigSection::is_null(std::string_view key) const {
  return !object_.find(key) && contains(members_, key, &Members::value_type::first);
}

ConfigSection::Members ConfigSection::unread() const {
  return filtered(members_, [&](const auto& member) { return !read_.contains(member.first); });
}

Json parse_config(const SourceFile& file) {
  try {
    // Python writes Infinity, which JSON lacks; a number of the same length keeps the columns. A list of the modules
    // that are not quantized may be very long.
    return parse_json(replaced(file.text, "Infinity", "1.00e308"), 1, {.list_entries = JsonLimits{}.values});
  } catch (const Error& error) {
    const Message& cause = error.detail();
    if (cause.code == "duplicate_field") {
      fail("config_key_repeated", "{file}: {key} is given twice; keep one", {{"file", file.name}, {"key", cause.path}});
    }
    if (cause.code != "broken_json") throw;
    MessageArgs args = cause.args;
    args.emplace_back("file", file.name);
    fail("config_broken", "{file}, line {line}, column {column}: this is not valid JSON: {reason}", std::move(args));
  }
}

}  // namespace loopnest::inline formats
