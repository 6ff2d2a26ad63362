// A place in a JSON document. It knows its path, so every way of reading it throws an Error that names the field.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/message.hpp"
#include "document/json.hpp"

namespace loopnest::inline document {

class Field {
 public:
  static constexpr std::size_t unlimited = max_json_bytes;

  // The document must outlive every Field in it.
  explicit Field(const Json& document) : tree_(&document.tree()) {}
  explicit Field(Json&&) = delete;

  // Such as "arch.levels[1].bytes"; empty at the top.
  [[nodiscard]] const std::string& path() const { return path_; }
  // The same value, with paths counted from here.
  [[nodiscard]] Field as_root() const { return {*tree_, {}, result_}; }
  // The same value, as the core wrote it: each struct in it has all the fields that its list writes, and maybe more.
  [[nodiscard]] Field as_result() const { return {*tree_, path_, true}; }
  [[nodiscard]] bool is_result() const { return result_; }
  [[nodiscard]] Json copy() const;
  // A copy of an object in which this field has the value. A new field comes last.
  [[nodiscard]] Json with(std::string_view key, Json value) const;

  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_integer() const;  // as written: 2, but not 2.0
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_flag() const;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number() const;
  // 256 and 256.0 are both whole.
  [[nodiscard]] Count whole(Count min = -max_bytes, Count max = max_bytes) const;
  [[nodiscard]] const std::string& text() const;
  // The position of this text among `names`, in any letter case.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;

  [[nodiscard]] std::vector<Field> items(std::size_t most = unlimited) const;
  [[nodiscard]] std::vector<std::pair<std::string, Field>> members(std::size_t most = unlimited) const;
  // An object's members, or a list's items under their numbers; none for any other value.
  [[nodiscard]] std::vector<std::pair<std::string, Field>> parts() const;

  // Refuses an object with any other field, and suggests the nearest.
  void allow(std::span<const std::string_view> keys) const;
  void allow(std::initializer_list<std::string_view> keys) const { allow(std::span(keys)); }
  // A null counts as left out.
  [[nodiscard]] std::optional<Field> find(std::string_view key) const;
  // A field that must be there.
  Field operator[](std::string_view key) const;

 private:
  Field(const Json::Tree& tree, std::string path, bool result)
      : tree_(&tree), path_(std::move(path)), result_(result) {}
  [[nodiscard]] std::string path_to(std::string_view key) const;
  void require_object() const;

  const Json::Tree* tree_;
  std::string path_;
  bool result_ = false;
};

// Places the errors of a reader that does not know where in the document it is.
auto within(const Field& field, const auto& read) {
  return amending_errors(read, [&](Message& error) {
    if (!error.path.starts_with(field.path())) error.path = field.path() + (error.path.empty() ? "" : ".") + error.path;
  });
}

}  // namespace loopnest::inline document
