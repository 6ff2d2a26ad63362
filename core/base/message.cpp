#include "base/message.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/lists.hpp"
#include "base/numbers.hpp"

namespace loopnest::inline base {
namespace {

std::string value_text(const MessageValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* count = std::get_if<Count>(&value)) return std::to_string(*count);
  return in_digits(std::get<double>(value), 10);
}

std::string size_text(const MessageValue& value) {
  if (const auto* count = std::get_if<Count>(&value)) return rounded_bytes(*count);
  const auto* bytes = std::get_if<double>(&value);
  // A small size keeps its fraction, since fp4 takes half a byte.
  if (bytes != nullptr && *bytes >= 1000 && *bytes < 0x1p62) return rounded_bytes(std::llround(*bytes));
  return value_text(value) + " B";
}

// Of what stands between a pair of braces, if that names an argument.
std::optional<std::string> placeholder_text(std::string_view name, const MessageArgs& args) {
  const std::string_view style = name.substr(std::min(name.find(':'), name.size()));
  name.remove_suffix(style.size());
  const auto* const arg = item_with(args, name, &MessageArgs::value_type::first);
  if (arg == nullptr) return std::nullopt;
  if (style == ":bytes") return size_text(arg->second);
  if (const auto* count = std::get_if<Count>(&arg->second); style == ":count" && count != nullptr)
    return grouped(*count);
  return style.empty() ? std::optional(value_text(arg->second)) : std::nullopt;
}

}  // namespace

std::string fill_in(std::string_view pattern, const MessageArgs& args) {
  std::string text;
  while (!pattern.empty()) {
    const std::size_t close = pattern.front() == '{' ? pattern.find('}') : std::string_view::npos;
    const auto filled =
        close == std::string_view::npos ? std::nullopt : placeholder_text(pattern.substr(1, close - 1), args);
    if (filled) {
      text += *filled;
    } else {
      text += pattern.front();
    }
    pattern.remove_prefix(filled ? close + 1 : 1);
  }
  return text;
}

Message message(std::string_view code, std::string_view english, MessageArgs args, std::string path) {
  std::string text = fill_in(english, args);
  return {.code = std::string(code), .args = std::move(args), .path = std::move(path), .text = std::move(text)};
}

void fail(std::string_view code, std::string_view english, MessageArgs args, std::string path) {
  throw Error(message(code, english, std::move(args), std::move(path)));
}

void refuse_no_values(const std::string& field, const std::string& path) {
  fail("no_values", "{field} has no values; give at least one", {{"field", field}}, path);
}

std::string item_path(std::string_view list, std::size_t index) {
  return std::string(list) + "[" + std::to_string(index) + "]";
}

}  // namespace loopnest::inline base
