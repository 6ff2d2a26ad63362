// Small config.json files, and what is read from them.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "formats/import.hpp"
#include "support/messages.hpp"

namespace loopnest {

// Four blocks of width 8, with these further fields.
inline std::string config(const std::string& type, const std::string& more = "") {
  return "{\n\"model_type\": \"" + type + "\",\n" + more +
         R"("hidden_size": 8, "num_hidden_layers": 4, "num_attention_heads": 4, "intermediate_size": 16, "vocab_size": 10})";
}

inline ImportResult read_config(const std::string& text, const Pass& pass = {}) {
  return import_network({{{"model.json", text}}, pass});
}

inline Layer named(const ImportResult& result, const std::string& name) {
  const std::vector<Layer>& layers = result.network.layers();
  const auto found = std::ranges::find(layers, name, &Layer::name);
  return found == layers.end() ? Layer{.count = 0} : *found;
}

inline std::string config_refusal(const std::string& text) {
  return located(error_of([&] { read_config(text); }));
}

}  // namespace loopnest
