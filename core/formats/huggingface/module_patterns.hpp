// The lists by which a quantization_config names PyTorch modules: "lm_head", "model.layers.3.*" or "re:.*mlp.gate$".
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/count.hpp"

namespace loopnest::inline formats {

class ModulePatterns {
 public:
  // False if it is a regular expression that wildcards cannot say, or if too many name no one block.
  [[nodiscard]] bool add(const std::string& entry);
  // Whether an entry names this module, such as "model.layers.3.mlp.up_proj" of block 3, or one that holds it.
  bool names(const std::string& module, Count block);
  // The entries that have named nothing so far, but for those of a later block.
  [[nodiscard]] std::vector<std::string> idle(Count blocks) const;

 private:
  static constexpr Count any_block = -1;

  struct Entry {
    std::string text;
    std::vector<std::string> globs;
    bool used = false;
  };

  std::map<Count, std::vector<Entry>> by_block_;  // lists have entries for each block, or even for each expert
  std::size_t general_globs_ = 0;
};

}  // namespace loopnest::inline formats
