// What is left of a config.json once its model is read. Most keys say nothing of matrices, and no list of them is ever
// whole, so a key is judged by the words in its name.
#include <algorithm>
#include <array>
#include <cmath>

#include "base/names.hpp"
#include "formats/huggingface/model_config.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::string_view structural_words =
    "adapter architecture block blocks channels conv cross d dense dim dims embd embed embedding expand expert experts "
    "ff ffn "
    "gate head heads hidden hybrid inner intermediate kv latent layer layers linear loops lora mamba mla mlp moe "
    "multiquery query rank shared ssm topk width";

// Structural only where the family's MLP has no gate.
constexpr std::string_view gating_words = "gated geglu glu swiglu";

// These outrank the above: layer_norm_eps and mm_hidden_size change no block's matrices.
constexpr std::string_view harmless_words =
    "audio aux bias cache checkpointing classifier dropout eps epsilon id ids image init layernorm loss mm multiplier "
    "norm parallel pdrop pooler position rope rotary scalar scale scaling sharing sliding tie video vision window";

// The same, of keys whose words do not show it.
constexpr std::string_view harmless_keys =
    "attention_layers global_attn_every_n_layers layer_switch output_hidden_states projection_dim topk_group";

// Objects that are settings, and no part of a model.
constexpr std::string_view setting_sections =
    "auto_map custom_pipelines generation_config id2label init_config label2id rope_parameters rope_scaling "
    "task_specific_params "
    "transformers.js_config";

// MPT's own code has further kinds of attention and MLP, which transformers does not build.
struct UsualKind {
  std::string_view section;
  std::string_view key;
  std::string_view kind;
};

constexpr auto usual_kinds = std::to_array<UsualKind>({
    {"attn_config", "attn_type", "multihead_attention"},
    {"attn_config", "sliding_window_size", "-1"},
    {"ffn_config", "ffn_type", "mptmlp"},
});

bool has_word(const std::string& key, std::string_view words) {
  const std::string name = lower(excerpt(key));
  return std::ranges::any_of(split(name, '_'), [&](std::string_view word) { return is_one_of(word, words); });
}

bool is_plain_attention(const Field& kind) {
  return kind.is_text() &&
         is_one_of(kind.text(),
                   "attention chunked_attention deepseek_sparse_attention full_attention sliding_attention");
}

// A fraction is a rate or a scale, and no size.
bool switches_on(const Field& value) {
  if (value.is_flag()) return value.flag();
  if (value.is_number()) return value.number() > 0 && value.number() == std::floor(value.number());
  if (value.is_list()) return !std::ranges::all_of(value.items(), is_plain_attention);
  return value.is_object() && !value.members().empty();
}

bool changes_structure(const std::string& key, const Field& value, bool gated) {
  if (key.starts_with('_') || has_word(key, harmless_words) || is_one_of(key, harmless_keys)) return false;
  if (!gated && value.is_text()) return has_word(replaced(value.text(), "-", "_"), gating_words);
  return (has_word(key, structural_words) || (!gated && has_word(key, gating_words))) && switches_on(value);
}

}  // namespace

void refuse_unread_structure(ConfigSection& config, const ModelFamily& family, bool gated) {
  for (const auto& [name, key, kind] : usual_kinds) {
    std::optional<ConfigSection> section = family.type == "mpt" ? config.section(name) : std::nullopt;
    const std::optional<Field> value = section ? section->find(key) : std::nullopt;
    if (value && lower(trimmed(plain_text(*value))) != kind) section->refuse_unknown(key, family.type);
  }
  for (const auto& [key, value] : config.unread()) {
    if (changes_structure(key, value, gated) && !is_one_of(key, family.idle_keys))
      config.refuse_unknown(key, family.type);
  }
}

void warn_of_unread_sections(const ConfigSection& config) {
  for (const auto& [key, value] : config.unread()) {
    if (!value.is_object() || is_one_of(key, setting_sections)) continue;
    if (key.ends_with("_config") || !value.members().empty()) config.warn_left_out(key);
  }
}

}  // namespace loopnest::inline formats
