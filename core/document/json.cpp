#include "document/json.hpp"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>
#include <vector>

#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline document {
namespace {

using Tree = Json::Tree;

// The library's own insertion scans for the key, and copies every value whenever the object grows.
Tree& add_member(Tree& object, std::string key, Tree value) {
  Tree::object_t::Container& fields = object.get_ref<Tree::object_t&>();
  if (fields.size() == fields.capacity()) {
    Tree::object_t::Container larger;
    larger.reserve(2 * fields.size() + 1);
    for (auto& [name, held] : fields) larger.emplace_back(name, std::move(held));
    fields.swap(larger);
  }
  return fields.emplace_back(std::move(key), std::move(value)).second;
}

// Receives the parser's events. The library's own receiver has no limit on depth, and keeps the last of two equal keys.
class Builder {
 public:
  Builder(std::string_view text, Count first_line, JsonLimits limits)
      : text_(text), first_line_(first_line), limits_(limits) {}

  Tree take() { return std::move(root_); }

  bool null() { return add(nullptr); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(Tree::number_integer_t number) { return add(number); }
  bool number_unsigned(Tree::number_unsigned_t number) { return add(number); }
  bool number_float(double number, const std::string& /*text*/) { return add(number); }
  bool string(std::string& text) { return add(std::move(text)); }
  static bool binary(Tree::binary_t& /*bytes*/) { return false; }  // never in JSON text
  bool start_array(std::size_t /*size*/) { return open(Tree::array()); }
  bool start_object(std::size_t /*size*/) { return open(Tree::object()); }

  bool key(std::string& key) {
    key_ = std::move(key);
    return true;
  }

  bool end_array() {
    open_.pop_back();
    return true;
  }

  bool end_object() {
    keys_.clear();
    for (const auto& field : open_.back()->get_ref<Tree::object_t&>()) keys_.emplace_back(field.first);
    std::ranges::sort(keys_);
    if (const auto twice = std::ranges::adjacent_find(keys_); twice != keys_.end()) {
      const std::string name = excerpt(*twice);
      fail("duplicate_field", "The field \"{field}\" is given twice; keep one", {{"field", name}},
           joined_path(open_path(), name));
    }
    open_.pop_back();
    return true;
  }

  [[noreturn]] bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const Tree::exception& error) {
    const std::string_view before = text_.substr(0, std::max<std::size_t>(bytes_read, 1) - 1);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    fail("broken_json", "This is not valid JSON, at line {line}, column {column}: {reason}",
         {{"line", first_line_ + Count{std::ranges::count(before, '\n')}},
          {"column", 1 + Count{std::ranges::count_if(line, std::not_fn(continues_character))}},
          {"reason", reason(error.what())}});
  }

 private:
  // The library's explanation, without its prefix or the text that it read, which may be megabytes.
  static std::string reason(std::string_view what) {
    what = what.substr(0, what.find("; last read"));
    if (what.find("out_of_range") != std::string_view::npos) return "a number is too large";
    return std::string(what.substr(what.find(" - ") + 3));
  }

  Tree& place(Tree value) {
    if (++values_ > limits_.values) {
      fail("json_too_many_values", "This JSON has more than {limit} values, which is the limit",
           {{"limit", static_cast<Count>(limits_.values)}});
    }
    if (open_.empty()) return root_ = std::move(value);
    Tree& parent = *open_.back();
    if (parent.is_object()) return add_member(parent, std::move(key_), std::move(value));
    if (parent.size() == limits_.list_entries) {
      const std::string path = open_path();
      fail("json_list_too_long", "{field} has more than {limit} entries, which no list may have",
           {{"field", path.empty() ? "JSON" : excerpt(path)}, {"limit", static_cast<Count>(limits_.list_entries)}},
           path);
    }
    return parent.get_ref<Tree::array_t&>().emplace_back(std::move(value));
  }

  bool add(Tree value) {
    place(std::move(value));
    return true;
  }

  bool open(Tree container) {
    if (open_.size() == max_json_depth) {
      fail("json_too_deep", "This JSON nests more than {limit} deep, which is the limit",
           {{"limit", Count{max_json_depth}}});
    }
    open_.push_back(&place(std::move(container)));
    return true;
  }

  static std::string joined_path(const std::string& path, const std::string& key) {
    return path.empty() ? key : path + '.' + key;
  }

  // Of the innermost open container.
  [[nodiscard]] std::string open_path() const {
    std::string path;
    for (const Tree* parent : std::span(open_).first(open_.size() - 1)) {
      path = parent->is_array() ? item_path(path, parent->size() - 1)
                                : joined_path(path, parent->get_ref<const Tree::object_t&>().back().first);
    }
    return path;
  }

  std::string_view text_;
  Count first_line_;
  JsonLimits limits_;
  std::size_t values_ = 0;
  Tree root_;
  std::vector<Tree*> open_;  // the containers around the next value, outermost first
  std::string key_;
  std::vector<std::string_view> keys_;
};

}  // namespace

Json::Json() : Json(Tree()) {}
Json::Json(bool flag) : Json(Tree(flag)) {}
Json::Json(Count number) : Json(Tree(number)) {}
Json::Json(double number) : Json(Tree(number)) {}
Json::Json(std::string_view text) : Json(Tree(text)) {}
Json::Json(Tree tree) : tree_(std::make_unique<Tree>(std::move(tree))) {}
Json::Json(Json&&) noexcept = default;
Json& Json::operator=(Json&&) noexcept = default;
Json::~Json() = default;

// With room for a few fields. What is parsed gets none to spare, or a text of tiny objects would fill the memory.
Json Json::object() {
  Tree tree = Tree::object();
  tree.get_ref<Tree::object_t&>().reserve(8);
  return Json(std::move(tree));
}

Json Json::array() { return Json(Tree::array()); }

Json& Json::set(std::string_view key, Json value) & {
  add_member(*tree_, std::string(key), std::move(*value.tree_));
  return *this;
}

Json Json::set(std::string_view key, Json value) && { return std::move(set(key, std::move(value))); }

Json& Json::push(Json value) & {
  tree_->push_back(std::move(*value.tree_));
  return *this;
}

Json Json::push(Json value) && { return std::move(push(std::move(value))); }

std::string Json::text(bool pretty) const {
  return tree_->dump(pretty ? 2 : -1, ' ', false, Tree::error_handler_t::replace);
}

bool is_utf8(std::string_view text) {
  try {
    return !Json::Tree(text).dump().empty();
  } catch (const Json::Tree::type_error&) {
    return false;
  }
}

Json parse_json(std::string_view text, Count first_line, JsonLimits limits) {
  if (text.size() > max_json_bytes) {
    fail("json_too_large", "This JSON is longer than {limit} MB, which is the limit",
         {{"limit", Count{max_json_bytes >> 20}}});
  }
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    fail("json_empty", "The text is empty; it should be a JSON object");
  }
  // The parser takes a NUL byte for the end, and would ignore whatever follows it.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    fail("json_not_text", "Byte {byte} is NUL, so this is not JSON text; save it as UTF-8",
         {{"byte", static_cast<Count>(nul + 1)}});
  }
  Builder builder(text, first_line, limits);
  Tree::sax_parse(text, &builder);
  return Json(builder.take());
}

}  // namespace loopnest::inline document
