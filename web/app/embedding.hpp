// What a teacher chooses to show in an embed.
#pragma once

#include <string>
#include <vector>

#include "document/field.hpp"

namespace loopnest::inline app {

struct Embedding {
  std::vector<std::string> panels;  // the whole page if empty
  bool locked = false;              // the problem cannot be changed
  bool frame = false;               // the whole page is embedded, and so has no top bar
  [[nodiscard]] bool embedded() const { return frame || !panels.empty(); }
  bool operator==(const Embedding&) const = default;
};

Json encode(const Embedding& embedding);
Embedding decode_embedding(const Field& field);

}  // namespace loopnest::inline app
