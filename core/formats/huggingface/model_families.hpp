// What a Hugging Face `model_type` settles and its config.json need not say, as transformers 5.17 builds it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "catalog/transformer.hpp"

namespace loopnest::inline formats {

// The last two have an encoder and a decoder.
enum class ModelRole : std::uint8_t { decoder, encoder, vision, text_to_text, speech_to_text };

// The sizes of a file that leaves them out. One that is 0 must be given.
struct ModelDefaults {
  Count hidden = 0;
  Count blocks = 0;
  Count heads = 0;
  Count mlp_width = 0;  // 0 without a gate: 4 × hidden
  Count vocabulary = 0;
};

// A family's own names for its sizes. The usual ones for the first three work in every family.
struct ModelKeys {
  std::string_view hidden = "hidden_size";
  std::string_view blocks = "num_hidden_layers";
  std::string_view heads = "num_attention_heads";
  std::string_view mlp_width = "intermediate_size";
  std::string_view vocabulary = "vocab_size";
  std::string_view kv_heads = "num_key_value_heads";
  std::string_view head_dim = "head_dim";
  std::string_view grouping;   // a flag without which kv_heads is not used
  std::string_view mlp_ratio;  // the MLP's width ÷ hidden
  std::string_view gating;     // the MLP's kind, which may start with "gated"
  bool gate_in_width = false;  // mlp_width is that of the gate and the first matrix together

  // With an encoder, the keys above are the encoder's. A decoder without a key for its heads is by default its twin.
  std::string_view decoder_blocks;
  std::string_view decoder_heads;
  std::string_view decoder_mlp_width;
};

// Which blocks are local where the file does not list them.
enum class WindowRule : std::uint8_t {
  all,
  but_last_of_period,
  but_first_of_period,
  from_block,  // max_window_layers
  listed,      // the file must list them
};

struct WindowDefaults {
  std::string_view key;  // of its size; empty: the family has no window
  Count size = 0;        // 0: none
  WindowRule rule = WindowRule::all;
  Count number = 0;  // the rule's period or block
  std::string_view number_key = "sliding_window_pattern";
  std::string_view list_key;  // read if there is no layer_types
  bool switched = false;      // off without use_sliding_window
  Locality locality = Locality::sliding;
};

struct LatentDefaults {
  Count q_rank = 0;
  Count kv_rank = 0;  // 0: attention is not low-rank
  Count own_dim = 0;
  Count rope_dim = 0;
  Count value_dim = 0;    // 0: hidden ÷ heads
  Count index_heads = 0;  // 0: there is no indexer
};

// How the local blocks differ from the others, beyond their window.
enum class LocalStyle : std::uint8_t { alike, gemma4, mimo };

struct AttentionDefaults {
  bool grouped = false;      // whether the key of the KV heads is read
  bool sized_heads = false;  // whether that of head_dim is
  Count kv_heads = 0;        // 0: as many as the heads
  Count head_dim = 0;        // 0: hidden ÷ heads
  WindowDefaults window;
  LocalStyle local = LocalStyle::alike;
  bool multi_query = false;  // whether that flag is read; it is on by default
  LatentDefaults latent;
};

// Which blocks have experts, and which keys describe them.
enum class ExpertStyle : std::uint8_t { none, mixtral, qwen, deepseek, llama4, gemma4 };

struct ExpertDefaults {
  ExpertStyle style = ExpertStyle::none;
  Count number = 0;
  Count per_token = 0;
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
  std::string_view idle_keys;  // which sound as if they changed a matrix, and do not; with spaces between
};

// None for a type whose blocks are not known to be attention and an MLP or experts.
std::optional<ModelFamily> model_family(std::string_view type);

// The type of a text_config that names none, inside a model of this type. That type itself if it is not known.
std::string_view text_model_type(std::string_view outer_type);

}  // namespace loopnest::inline formats
