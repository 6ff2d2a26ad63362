// Reads and writes any struct that lists its fields (see base/fields.hpp), and any value made of such structs.
//
//   Json json = write_fields(level);
//   const auto level = read_fields<Level>(field);
//
// A field may be a flag, a number, text, an enumeration, a struct with a list, or an optional or a vector of these.
// A std::array, a map, and a vector of pairs of a name and a value are objects. A type with a form of its own has
// `Json encode(const T&)` and `void decode(const Field&, T&)`, which must be declared wherever it is read or written.
// Arguments after a field's rule are passed on to those, or to the type's list. Argument-dependent lookup finds all
// three, so they cannot be in an unnamed namespace.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/fields.hpp"
#include "document/field.hpp"

namespace loopnest::inline document {

template <typename T, typename... Context>
concept HasOwnForm =
    requires(const Field& field, T& value, const Context&... context) { decode(field, value, context...); };
template <typename T>
concept OptionalValue = std::is_same_v<T, std::optional<typename T::value_type>>;
template <typename T>
concept ListValue = std::is_same_v<T, std::vector<typename T::value_type>>;
template <typename T>
concept NamedList = ListValue<T> && std::is_same_v<typename T::value_type::first_type, std::string>;
template <typename T>
concept MapValue = requires { typename T::mapped_type; };
template <typename T>
concept NamedArray = std::is_same_v<T, std::array<typename T::value_type, std::tuple_size<T>::value>>;

// A count that is kept as a float reads as a whole number for as long as it is exactly one.
Json encode_count(double count);

Count read_whole(const Field& field, const NumberRange& range);
std::vector<Field> read_items(const Field& field, const FieldRule& rule);

// For two fields that stand in each other's place.
void refuse_both(const Field& request, std::string_view first, std::string_view second);

template <typename T>
Json write_value(const T& value, const FieldRule& rule = {}, const auto&... context);
template <typename T>
void read_value(const Field& field, T& value, const FieldRule& rule = {}, const auto&... context);

// What a list is given as `field` to write its struct.
class FieldWriter {
 public:
  static constexpr bool reading = false;
  static constexpr bool writing = true;

  explicit FieldWriter(Json object) : object_(std::move(object)) {}

  template <typename T>
  void operator()(std::string_view key, const T& value, const FieldRule& rule, const auto&... context) {
    if constexpr (OptionalValue<T>) {
      value ? (*this)(key, *value, rule, context...) : leave_out(key, rule);
    } else {
      rule.written ? add(key, write_value(value, rule, context...), rule) : leave_out(key, rule);
    }
  }
  void operator()(std::string_view key, const auto& value) { (*this)(key, value, plain); }

  // A field that follows from the others, and so is not read.
  void derived(std::string_view key, Json value) { object_.set(key, std::move(value)); }
  // Whether there is a part whose fields stand among the struct's own. `key` is one that it always has.
  static bool has(std::string_view /*key*/, const auto& part) { return part.has_value(); }
  // Guards the fields that only one kind of the struct has.
  static bool of_kind(bool matches) { return matches; }
  // Exactly one of these fields is given. Without any, it is the usual one that is missing.
  static void one_of(std::initializer_list<std::string_view> /*keys*/, std::string_view /*usual*/) {}

  Json finish();

 private:
  static constexpr FieldRule plain{};

  void add(std::string_view key, Json value, const FieldRule& rule);
  void leave_out(std::string_view key, const FieldRule& rule);

  Json object_;
  std::vector<std::pair<std::string_view, Json>> last_;
};

// The same to read it. Without an object, it only gathers the keys.
class FieldReader {
 public:
  static constexpr bool writing = false;
  bool reading = false;

  explicit FieldReader(const Field& object) : reading(true), object_(&object) {}
  FieldReader(std::vector<std::string_view> keys, bool every_kind) : every_kind_(every_kind), keys_(std::move(keys)) {}

  template <typename T>
  void operator()(std::string_view key, T& value, const FieldRule& rule, const auto&... context) {
    if (const auto found = find(key, rule, OptionalValue<T>)) read_value(*found, value, rule, context...);
  }
  void operator()(std::string_view key, auto& value) { (*this)(key, value, plain); }

  static void derived(std::string_view /*key*/, const auto& /*value*/) {}
  bool has(std::string_view key, auto& part) const {
    if (reading && !object_->find(key)) return false;
    if (reading) part.emplace();
    return part.has_value();
  }
  [[nodiscard]] bool of_kind(bool matches) const { return matches || every_kind_; }
  void one_of(std::initializer_list<std::string_view> keys, std::string_view usual) const;

  [[nodiscard]] const std::vector<std::string_view>& keys() const { return keys_; }

 private:
  static constexpr FieldRule plain{};

  std::optional<Field> find(std::string_view key, const FieldRule& rule, bool optional);

  const Field* object_ = nullptr;
  bool every_kind_ = false;
  std::vector<std::string_view> keys_;
};

// Adds a struct's fields to an object.
template <typename T>
Json add_fields(Json object, const T& value, const auto&... context) {
  FieldWriter writer(std::move(object));
  // One list serves both directions, and a writer changes nothing.
  list_fields(const_cast<T&>(value), writer, context...);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
  return writer.finish();
}

Json write_fields(const auto& value, const auto&... context) { return add_fields(Json::object(), value, context...); }

// Refuses any field but the struct's and `others`.
void allow_fields(const Field& object, std::vector<std::string_view> others, auto& value, const auto&... context) {
  FieldReader lister(std::move(others), false);
  list_fields(value, lister, context...);
  object.allow(lister.keys());
}

// Refuses a field that no kind of the struct has.
void allow_every_kind(const Field& object, auto& value) {
  FieldReader lister({}, true);
  list_fields(value, lister);
  object.allow(lister.keys());
}

// Reads a struct's fields, and passes over any others.
void take_fields(const Field& object, auto& value, const auto&... context) {
  FieldReader reader(object);
  list_fields(value, reader, context...);
}

// Reads them, and refuses any others but in a result.
void read_into(const Field& object, auto& value, const auto&... context) {
  if (!object.is_result()) allow_fields(object, {}, value, context...);
  take_fields(object, value, context...);
}

template <typename T>
T read_fields(const Field& object, const auto&... context) {
  T value{};
  read_into(object, value, context...);
  return value;
}

template <typename T>
Json write_value(const T& value, const FieldRule& rule, const auto&... context) {
  if constexpr (HasOwnForm<T, std::remove_cvref_t<decltype(context)>...>) {
    return encode(value, context...);
  } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
    return value;
  } else if constexpr (std::is_enum_v<T>) {
    return rule.names[static_cast<std::size_t>(value)];
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<Count>(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    return rule.whole ? encode_count(value) : Json(static_cast<double>(value));
  } else if constexpr (OptionalValue<T>) {
    return value ? write_value(*value, rule, context...) : Json();
  } else if constexpr (NamedList<T> || MapValue<T>) {
    Json object = Json::object();
    for (const auto& [name, entry] : value) object.set(name, write_value(entry, rule, context...));
    return object;
  } else if constexpr (NamedArray<T>) {
    Json object = Json::object();
    for (std::size_t at = 0; at < value.size(); ++at) object.set(rule.names[at], write_value(value[at]));
    return object;
  } else if constexpr (ListValue<T>) {
    Json list = Json::array();
    for (const auto& entry : value) list.push(write_value(entry, rule, context...));
    return list;
  } else {
    return write_fields(value, context...);
  }
}

template <typename T>
void read_value(const Field& field, T& value, const FieldRule& rule, const auto&... context) {
  if constexpr (HasOwnForm<T, std::remove_cvref_t<decltype(context)>...>) {
    decode(field, value, context...);
  } else if constexpr (std::is_same_v<T, bool>) {
    value = field.flag();
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = field.text();
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(field.choice(rule.names));
  } else if constexpr (std::is_integral_v<T>) {
    value = static_cast<T>(read_whole(field, rule.range));
  } else if constexpr (std::is_floating_point_v<T>) {
    value = static_cast<T>(field.number());
  } else if constexpr (OptionalValue<T>) {
    read_value(field, value.emplace(), rule, context...);
  } else if constexpr (NamedList<T>) {
    value.clear();
    for (const auto& [name, entry] : field.members(rule.most > 0 ? rule.most : Field::unlimited)) {
      value.emplace_back().first = name;
      read_value(entry, value.back().second, rule, context...);
    }
  } else if constexpr (MapValue<T>) {
    for (const auto& [name, entry] : field.members(rule.most)) read_value(entry, value[name], rule, context...);
  } else if constexpr (NamedArray<T>) {
    for (std::size_t at = 0; at < value.size(); ++at) read_value(field[rule.names[at]], value[at]);
  } else if constexpr (ListValue<T>) {
    value.clear();
    for (const Field& entry : read_items(field, rule)) read_value(entry, value.emplace_back(), rule, context...);
  } else {
    read_into(field, value, context...);
  }
}

}  // namespace loopnest::inline document
