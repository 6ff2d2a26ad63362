#include "document/field.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

#include "base/names.hpp"

namespace loopnest::inline document {
namespace {

std::string listed(std::span<const std::string_view> names) { return joined({names.begin(), names.end()}); }

std::string shown(const Json::Tree& value) {
  if (value.is_object()) return "{…}";
  if (value.is_array()) return "[…]";
  return excerpt(Json(value).text());
}

// What most messages here are about: the field, and the value found in it.
MessageArgs about(const std::string& path, const Json::Tree& value, const MessageArgs& more = {}) {
  MessageArgs args{{"field", path.empty() ? "JSON" : path}, {"value", shown(value)}};
  append(args, more);
  return args;
}

void limit_entries(const std::string& path, std::size_t count, std::size_t most) {
  if (count <= most) return;
  fail("too_many_entries", "{field} has {count} entries, and the limit is {limit}",
       {{"field", path}, {"count", static_cast<Count>(count)}, {"limit", static_cast<Count>(most)}}, path);
}

}  // namespace

Json Field::copy() const { return Json(*tree_); }

Json Field::with(std::string_view key, Json value) const {
  Json changed = Json::object();
  for (const auto& [name, member] : members())
    changed.set(name, name == key ? std::exchange(value, {}) : member.copy());
  if (!tree_->contains(key)) changed.set(key, std::move(value));
  return changed;
}

bool Field::is_text() const { return tree_->is_string(); }
bool Field::is_number() const { return tree_->is_number(); }
bool Field::is_integer() const { return tree_->is_number_integer(); }
bool Field::is_list() const { return tree_->is_array(); }
bool Field::is_flag() const { return tree_->is_boolean(); }
bool Field::is_object() const { return tree_->is_object(); }

bool Field::flag() const {
  if (!tree_->is_boolean()) {
    fail("expected_flag", "{field} is {value}; it must be true or false", about(path_, *tree_), path_);
  }
  return tree_->get<bool>();
}

double Field::number() const {
  if (!is_number()) fail("expected_number", "{field} is {value}; it must be a number", about(path_, *tree_), path_);
  return tree_->get<double>();
}

Count Field::whole(Count min, Count max) const {
  if (!is_number() || number() != std::floor(number())) {
    fail("expected_whole_number", "{field} is {value}; it must be a whole number", about(path_, *tree_), path_);
  }
  // Converting to a Count is safe only well inside its range, and comparing is exact only after that.
  const bool convertible = std::abs(number()) < 0x1p63;
  if (!convertible || tree_->get<Count>() < min || tree_->get<Count>() > max) {
    fail("number_out_of_range", "{field} is {value}; it must be between {min} and {max}",
         about(path_, *tree_, {{"min", min}, {"max", max}}), path_);
  }
  return tree_->get<Count>();
}

const std::string& Field::text() const {
  if (!is_text()) fail("expected_text", "{field} is {value}; it must be text in quotes", about(path_, *tree_), path_);
  return tree_->get_ref<const std::string&>();
}

std::size_t Field::choice(std::span<const std::string_view> names) const {
  const std::size_t place = is_text() ? index_of(names, lower(trimmed(text()))) : names.size();
  if (place == names.size()) {
    fail("expected_choice", "{field} is {value}; it must be one of {choices}",
         about(path_, *tree_, {{"choices", listed(names)}}), path_);
  }
  return place;
}

std::vector<Field> Field::items(std::size_t most) const {
  if (!tree_->is_array()) {
    fail("expected_list", "{field} is {value}; it must be a list in [ ]", about(path_, *tree_), path_);
  }
  limit_entries(path_, tree_->size(), most);
  std::vector<Field> fields;
  fields.reserve(tree_->size());
  for (const Json::Tree& item : *tree_) fields.push_back({item, item_path(path_, fields.size()), result_});
  return fields;
}

std::vector<std::pair<std::string, Field>> Field::members(std::size_t most) const {
  require_object();
  limit_entries(path_, tree_->size(), most);
  std::vector<std::pair<std::string, Field>> fields;
  fields.reserve(tree_->size());
  for (const auto& [key, value] : tree_->get_ref<const Json::Tree::object_t&>()) {
    fields.emplace_back(key, Field(value, path_to(key), result_));
  }
  return fields;
}

std::vector<std::pair<std::string, Field>> Field::parts() const {
  if (is_object()) return members();
  std::size_t index = 0;
  const auto numbered = [&](const Field& item) { return std::pair(std::to_string(index++), item); };
  return mapped(is_list() ? items() : std::vector<Field>(), numbered);
}

void Field::allow(std::span<const std::string_view> keys) const {
  require_object();
  for (const auto& [key, value] : tree_->get_ref<const Json::Tree::object_t&>()) {
    if (contains(keys, key)) continue;
    const std::string path = path_to(key);
    if (const auto suggestion = nearest(key, keys)) {
      fail("unknown_field", "There is no field {field}; did you mean \"{nearest}\"?",
           {{"field", path}, {"nearest", std::string(*suggestion)}}, path);
    }
    fail("unexpected_field", "There is no field {field}; the fields here are {known}",
         {{"field", path}, {"known", listed(keys)}}, path);
  }
}

std::optional<Field> Field::find(std::string_view key) const {
  require_object();
  const auto found = tree_->find(key);
  if (found == tree_->end() || found->is_null()) return std::nullopt;
  return Field(*found, path_to(key), result_);
}

Field Field::operator[](std::string_view key) const {
  std::optional<Field> found = find(key);
  if (found) return std::move(*found);
  fail("missing_field", "The field {field} is missing; add it", {{"field", path_to(key)}}, path_to(key));
}

std::string Field::path_to(std::string_view key) const {
  return path_.empty() ? excerpt(key) : path_ + "." + excerpt(key);
}

void Field::require_object() const {
  if (is_object()) return;
  fail("expected_object", "{field} is {value}; it must be an object of named fields", about(path_, *tree_), path_);
}

}  // namespace loopnest::inline document
