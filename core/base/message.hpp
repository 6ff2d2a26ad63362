// Everything the core says to a person: a stable code and arguments, by which a page translates it, and English text.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/count.hpp"

namespace loopnest::inline base {

using MessageValue = std::variant<std::string, Count, double>;
using MessageArgs = std::vector<std::pair<std::string, MessageValue>>;

struct Message {
  std::string code;
  MessageArgs args;
  std::string path;  // the request field at fault, such as "workload.dims.M"; may be empty
  std::string text;
  bool operator==(const Message&) const = default;
};

// Replaces each {name} in the pattern by that argument, and each {name:bytes} by it as a size such as "1.5 MB".
// An argument's own text is never scanned for braces.
std::string fill_in(std::string_view pattern, const MessageArgs& args);

// Give the code as a literal: the translation test finds every code by reading the calls to message() and fail().
Message message(std::string_view code, std::string_view english, MessageArgs args = {}, std::string path = {});

// Bad input. The core throws nothing else on purpose.
class Error : public std::exception {
 public:
  explicit Error(Message detail) : detail_(std::move(detail)) {}
  [[nodiscard]] const Message& detail() const { return detail_; }
  [[nodiscard]] const char* what() const noexcept override { return detail_.text.c_str(); }

 private:
  Message detail_;
};

[[noreturn]] void fail(std::string_view code, std::string_view english, MessageArgs args = {}, std::string path = {});

[[noreturn]] void refuse_no_values(const std::string& field, const std::string& path);

// Why the action was refused; none if it went through.
std::optional<Message> refusal_of(const auto& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    return error.detail();
  }
}

// Gives what the action gives. `amend` may change the message of an Error from it, such as by placing it.
auto amending_errors(const auto& action, const auto& amend) {
  try {
    return action();
  } catch (const Error& error) {
    Message detail = error.detail();
    amend(detail);
    throw Error(std::move(detail));
  }
}

// "arch.levels[2]"
std::string item_path(std::string_view list, std::size_t index);

}  // namespace loopnest::inline base
