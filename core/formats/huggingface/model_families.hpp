// What a Hugging Face `model_type` settles and its config.json need not say, as transformers 5.17 builds it.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/count.hpp"

namespace loopnest::inline formats {

enum class ModelRole : std::uint8_t { decoder, encoder, vision };

// The sizes of a file that leaves them out.
struct ModelDefaults {
  Count hidden = 0;
  Count blocks = 0;
  Count heads = 0;
  Count mlp_width = 0;  // 0: 4 × hidden
  Count vocabulary = 0;
};

// A family's own names for its sizes. The usual ones for the first three work in every family.
struct ModelKeys {
  std::string_view hidden = "hidden_size";
  std::string_view blocks = "num_hidden_layers";
  std::string_view heads = "num_attention_heads";
  std::string_view mlp_width = "intermediate_size";
};

struct AttentionDefaults {
  bool grouped = false;      // whether num_key_value_heads is read
  bool sized_heads = false;  // whether head_dim is
  Count kv_heads = 0;        // 0: as many as the heads
  Count head_dim = 0;        // 0: hidden ÷ heads
  Count window = 0;          // 0: none
  bool latent = false;
};

// Which blocks have experts, and which keys describe them.
enum class ExpertStyle : std::uint8_t { none, mixtral, qwen, deepseek };

struct ExpertDefaults {
  ExpertStyle style = ExpertStyle::none;
  Count number = 0;
  Count per_token = 0;    // 0: it must be given
  Count width = 0;        // Mixtral's are as wide as an MLP
  Count shared = 0;       // DeepSeek's number of shared experts, or the width of Qwen's one
  Count first_dense = 0;  // DeepSeek's blocks before the first with experts
};

struct ModelFamily {
  std::string_view type;
  ModelRole role = ModelRole::decoder;
  bool gated = false;
  ModelDefaults defaults;
  ModelKeys keys;
  AttentionDefaults attention;
  ExpertDefaults experts;
};

// Null for a type whose blocks are not known to be plain attention and an MLP or experts.
const ModelFamily* model_family(std::string_view type);

// The type of a text_config that names none, inside a model of this type. Empty if it is not known.
std::string_view text_model_type(std::string_view outer_type);

}  // namespace loopnest::inline formats
