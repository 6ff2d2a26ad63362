#include "model/message.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

namespace loopnest {
namespace {

std::string value_text(const MessageValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* count = std::get_if<Count>(&value)) return std::to_string(*count);
  // Not std::format, whose floating-point tables would double the size of the worker.
  std::array<char, 32> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), "%.10g", std::get<double>(value));
  return {buffer.data(), static_cast<std::size_t>(length)};
}

}  // namespace

std::string fill_in(std::string_view pattern, const MessageArgs& args) {
  std::string text;
  while (!pattern.empty()) {
    const std::size_t close = pattern.front() == '{' ? pattern.find('}') : std::string_view::npos;
    const auto arg = close == std::string_view::npos
                         ? args.end()
                         : std::ranges::find(args, pattern.substr(1, close - 1), &MessageArgs::value_type::first);
    if (arg == args.end()) {
      text += pattern.front();
      pattern.remove_prefix(1);
    } else {
      text += value_text(arg->second);
      pattern.remove_prefix(close + 1);
    }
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

}  // namespace loopnest
