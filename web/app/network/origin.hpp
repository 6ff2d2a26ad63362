// What is known of a network that was read from files, beyond its layers.
#pragma once

#include <memory>

#include "document/field.hpp"
#include "formats/import.hpp"

namespace loopnest::inline app {

struct NetworkOrigin {
  ImportRequest request;
  ImportResult result;
  bool operator==(const NetworkOrigin&) const = default;
};

// Without the layers, which the state's request holds, and with a file's text only if another pass needs it again.
Json encode(const NetworkOrigin& origin);
std::shared_ptr<const NetworkOrigin> decode_origin(const Field& field, const Network& network);

}  // namespace loopnest::inline app
