// A JSON value, for building results and holding what was parsed; field.hpp reads one. The library behind it is slow
// to compile, so only a few files see its definition.
#pragma once

#include <cstddef>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "base/count.hpp"

namespace loopnest::inline document {

inline constexpr std::size_t max_json_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_json_depth = 64;

// A parsed value takes tens of times the memory of its text, so these stop the parser. The defaults are for what a user
// gives, and leave room for a saved state whose every page has the most layers.
struct JsonLimits {
  std::size_t list_entries = 10'000;
  std::size_t values = 1'000'000;
};

// For the core's own results, which only their length limits.
inline constexpr JsonLimits result_limits{max_json_bytes, max_json_bytes};

class Json {
 public:
  using Tree = nlohmann::ordered_json;  // keeps fields in the order written, so levels read from the outside in

  Json();  // null
  Json(bool flag);
  Json(Count number);
  Json(double number);
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  explicit Json(Tree tree);
  Json(const Json&) = delete;
  Json(Json&&) noexcept;
  Json& operator=(const Json&) = delete;
  Json& operator=(Json&&) noexcept;
  ~Json();

  static Json object();
  static Json array();

  // An array of `encode(item)` for each item.
  template <typename Items, typename Encode>
  static Json array(const Items& items, Encode encode) {
    Json list = array();
    for (const auto& item : items) list.push(encode(item));
    return list;
  }

  // An array of texts or numbers.
  template <typename Items>
  static Json array(const Items& items) {
    return array(items, [](const auto& item) { return Json(item); });
  }

  // Adds a field, which must be new, to an object. Chains: Json::object().set("a", true).set("b", "text").
  Json& set(std::string_view key, Json value) &;
  Json set(std::string_view key, Json value) &&;
  Json& push(Json value) &;
  Json push(Json value) &&;

  // On one line unless `pretty`. Bytes that are not UTF-8 become U+FFFD.
  [[nodiscard]] std::string text(bool pretty = false) const;

  [[nodiscard]] const Tree& tree() const { return *tree_; }

 private:
  std::unique_ptr<Tree> tree_;
};

bool is_utf8(std::string_view text);

// Throws Error for broken JSON (with its line, counted from `first_line`, and column), a field given twice, and text
// past the limits above.
Json parse_json(std::string_view text, Count first_line = 1, JsonLimits limits = {});

}  // namespace loopnest::inline document
