// Errors and short forms of messages, to compare in a test.
#pragma once

#include <string>
#include <vector>

#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest {

// The error that the action throws, or an empty message.
template <typename Action>
Message error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.detail();
  }
  return {};
}

// "first, second"
inline std::string codes(const std::vector<Message>& messages) {
  std::vector<std::string> found;
  found.reserve(messages.size());
  for (const Message& entry : messages) found.push_back(entry.code);
  return joined(found);
}

// "code at file:line"
inline std::string located(const Message& message) { return message.code + fill_in(" at {file}:{line}", message.args); }

}  // namespace loopnest
