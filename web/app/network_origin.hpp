// What is known of a network that was read from files, beyond its layers.
#pragma once

#include "formats/import.hpp"

namespace loopnest {

struct NetworkOrigin {
  ImportRequest request;
  ImportResult result;
};

}  // namespace loopnest
