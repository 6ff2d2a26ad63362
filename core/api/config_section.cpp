#include "api/config_section.hpp"

#include <algorithm>

#include "model/names.hpp"

namespace loopnest {
namespace {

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

}  // namespace

std::optional<ConfigSection> ConfigSection::section(std::string_view key) const {
  const std::optional<Field> field = find(key);
  if (!field || !field->is_object()) return std::nullopt;
  ConfigSection inner(*file_, *field);
  inner.start_ = key_position(file_->text, start_, key);
  return inner;
}

FileLine ConfigSection::where(std::string_view key) const {
  const std::string_view before = std::string_view(file_->text).substr(0, key_position(file_->text, start_, key));
  return {file_->name, 1 + std::ranges::count(before, '\n')};
}

std::string ConfigSection::text(std::string_view key) const {
  const std::optional<Field> field = find(key);
  return field && field->is_text() ? field->text() : "";
}

bool ConfigSection::flag(std::string_view key, bool otherwise) const {
  const std::optional<Field> field = find(key);
  if (!field) return otherwise;
  if (field->is_flag()) return field->flag();
  fail("config_not_a_flag", "{file}, line {line}: {key} must be true or false",
       where(key).with({{"key", std::string(key)}}));
}

std::optional<Count> ConfigSection::whole(Keys keys, Count least) const {
  for (const std::string_view key : keys) {
    const std::optional<Field> field = find(key);
    if (!field) continue;
    try {
      return field->whole(least, max_size);
    } catch (const Error&) {
      fail(
          "config_not_a_size",
          "{file}, line {line}: {key} is {text}; it must be a whole number from {min} to {max}, without quotes",
          where(key).with(
              {{"key", std::string(key)}, {"text", excerpt(field->copy().text())}, {"min", least}, {"max", max_size}}));
    }
  }
  return std::nullopt;
}

Count ConfigSection::size(Keys keys) const {
  if (const std::optional<Count> value = whole(keys)) return *value;
  fail("config_key_missing", "{file}, line {line}: the model has no {key}; add it",
       where(*keys.begin()).with({{"key", std::string(*keys.begin())}}));
}

Json parse_config(const SourceFile& file) {
  try {
    return parse_json(file.text);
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

}  // namespace loopnest
