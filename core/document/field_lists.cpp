#include "document/field_lists.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline document {

Json encode_count(double count) {
  const bool exact = count == std::floor(count) && count <= 0x1p53;
  return exact ? Json(static_cast<Count>(count)) : Json(count);
}

Count read_whole(const Field& field, const NumberRange& range) {
  if (range.bytes && field.is_text()) return parse_bytes(field.text(), field.path());
  return range.checked_later ? field.whole() : field.whole(range.min, range.max);
}

std::vector<Field> read_items(const Field& field, const FieldRule& rule) {
  std::vector<Field> items = field.items(rule.most > 0 ? rule.most : Field::unlimited);
  if (rule.not_empty && items.empty()) refuse_no_values(field.path(), field.path());
  return items;
}

void refuse_both(const Field& request, std::string_view first, std::string_view second) {
  if (!request.find(first) || !request.find(second)) return;
  fail("fields_conflict", "The request has both {first} and {second}; keep one",
       {{"first", std::string(first)}, {"second", std::string(second)}}, std::string(second));
}

void FieldWriter::add(std::string_view key, Json value, const FieldRule& rule) {
  if (rule.last) {
    last_.emplace_back(key, std::move(value));
  } else {
    object_.set(key, std::move(value));
  }
}

void FieldWriter::leave_out(std::string_view key, const FieldRule& rule) {
  if (rule.or_null) add(key, Json(), rule);
}

Json FieldWriter::finish() {
  for (auto& [key, value] : last_) object_.set(key, std::move(value));
  return std::move(object_);
}

void FieldReader::one_of(std::initializer_list<std::string_view> keys, std::string_view usual) const {
  if (!reading) return;
  const auto* given = std::ranges::find_if(keys, [&](std::string_view key) { return object_->find(key).has_value(); });
  if (given == keys.end()) (*object_)[usual];
  for (const auto* other = given + 1; other < keys.end(); ++other) refuse_both(*object_, *given, *other);
}

std::optional<Field> FieldReader::find(std::string_view key, const FieldRule& rule, bool optional) {
  if (!reading) {
    keys_.push_back(key);
    return std::nullopt;
  }
  const bool required = rule.required || (object_->is_result() && rule.written && !optional);
  return required ? (*object_)[key] : object_->find(key);
}

}  // namespace loopnest::inline document
