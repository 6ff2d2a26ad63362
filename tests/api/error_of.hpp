#pragma once

#include "model/message.hpp"

namespace loopnest {

// The error that an action throws; an empty message if it throws none.
inline Message error_of(const auto& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.detail();
  }
  return {};
}

}  // namespace loopnest
