// What a Hugging Face `model_type` settles and its config.json does not say, as transformers 5.17 builds it.
#pragma once

#include <cstdint>
#include <string_view>

#include "model/count.hpp"

namespace loopnest {

enum class ModelRole : std::uint8_t { decoder, encoder, vision };

// The library leaves out of a nested text_config whatever equals these. 0: not known.
struct ModelDefaults {
  Count hidden = 0;
  Count blocks = 0;
  Count heads = 0;
  Count kv_heads = 0;  // 0: as many as the heads
  Count mlp_width = 0;
  Count vocabulary = 0;
};

struct ModelFamily {
  std::string_view type;
  ModelRole role = ModelRole::decoder;
  bool gated = true;
  bool wide_mlp = false;  // an MLP whose width is not given is 4 times as wide as the model
  Count head_dim = 0;     // where not given; 0: hidden ÷ heads
  ModelDefaults defaults;
};

// Null for a type whose blocks are not known to be plain attention and an MLP or experts.
const ModelFamily* model_family(std::string_view type);

}  // namespace loopnest
