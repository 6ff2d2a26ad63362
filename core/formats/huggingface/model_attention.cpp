// The attention of a config.json's blocks: its heads, its low-rank form and its windows.
#include <algorithm>
#include <utility>

#include "formats/huggingface/model_config.hpp"

namespace loopnest::inline formats {
namespace {

class AttentionReader {
 public:
  AttentionReader(ConfigSection& config, const ModelFamily& family, Transformer& model)
      : config_(config), keys_(family.keys), usual_(family.attention), model_(model) {}

  void read() {
    if (usual_.latent.kv_rank > 0) {
      read_latent();
      return;
    }
    read_heads();
    read_window();
    if (usual_.local == LocalStyle::gemma4) read_gemma4();
    if (usual_.local == LocalStyle::mimo) read_mimo();
  }

 private:
  void read_heads() {
    const Count given = usual_.grouped ? config_.size_or_none({keys_.kv_heads}, usual_.kv_heads) : 0;
    const bool grouped = usual_.grouped && (keys_.grouping.empty() || config_.flag(keys_.grouping));
    const bool multi_query = usual_.multi_query && config_.flag("multi_query", true);
    model_.kv_heads = grouped && given > 0 ? given : model_.heads;
    if (multi_query && !grouped) model_.kv_heads = 1;
    config_.require_divisor(keys_.kv_heads, model_.kv_heads, model_.heads);
    model_.head_dim = usual_.sized_heads ? config_.size_or_none({keys_.head_dim}, usual_.head_dim) : 0;
    if (model_.head_dim == 0) model_.head_dim = config_.quotient(model_.hidden, keys_.heads, model_.heads);
  }

  void read_latent() {
    const LatentDefaults& usual = usual_.latent;
    const Count value_dim = usual.value_dim > 0 ? usual.value_dim : model_.hidden / model_.heads;
    LatentAttention latent{.q_rank = config_.size_or_none({"q_lora_rank"}, usual.q_rank),
                           .kv_rank = config_.size({"kv_lora_rank"}, usual.kv_rank),
                           .rope_dim = config_.size({"qk_rope_head_dim"}, usual.rope_dim),
                           .value_dim = config_.size({"v_head_dim"}, value_dim)};
    const Count own_dim = config_.size({"qk_nope_head_dim"}, usual.own_dim);
    if (usual.index_heads > 0) {
      latent.q_rank = config_.size({"q_lora_rank"}, latent.q_rank);  // the indexer needs it
      latent.indexer = {indexed_blocks(), config_.size({"index_n_heads"}, usual.index_heads),
                        config_.size({"index_head_dim"}, 128), config_.size({"index_topk"}, 2048)};
    }
    model_.kv_heads = model_.heads;
    model_.head_dim = own_dim + latent.rope_dim;
    for (const Count part : {own_dim, latent.rope_dim}) config_.accept({"head_dim"}, part);  // files have either
    model_.latent = std::move(latent);
  }

  BlockSet indexed_blocks() {
    const Count every = config_.whole({"index_topk_freq"}).value_or(1);
    const Count offset = config_.whole({"index_skip_topk_offset"}, 0).value_or(2);
    if (auto listed = config_.marked({"indexer_types", "index_topk_pattern"}, model_.blocks, "full f", "shared s")) {
      return std::move(*listed);
    }
    return blocks_where(model_.blocks,
                        [&](Count block) { return block < offset || (block + 1 - offset) % every == 0; });
  }

  void read_window() {
    const WindowDefaults& usual = usual_.window;
    if (usual.key.empty() || !config_.flag("use_sliding_window", !usual.switched)) return;
    // Files turn a window off with null, false, 0 and -1.
    const std::optional<Field> given = config_.find(usual.key);
    if (given && (given->is_flag() ? !given->flag() : config_.whole_in(usual.key, *given, -1) < 1)) return;
    const Count window = config_.size_or_none({usual.key}, usual.size);
    if (window == 0) return;
    model_.local = {local_blocks(), window, both_ways() ? Locality::centred : usual.locality, model_.kv_heads,
                    model_.head_dim};
  }

  bool both_ways() {
    const std::optional<Field> given = config_.find("use_bidirectional_attention");
    return given && (given->is_text() ? given->text() == "all" : config_.flag("use_bidirectional_attention"));
  }

  BlockSet local_blocks() {
    const WindowDefaults& usual = usual_.window;
    if (auto listed = config_.marked({"layer_types", usual.list_key}, model_.blocks,
                                     "sliding_attention chunked_attention local 1", "full_attention global 0")) {
      return std::move(*listed);
    }
    if (usual.rule == WindowRule::listed) config_.refuse_missing("layer_types");
    if (usual.rule == WindowRule::all) return first_blocks(model_.blocks);
    const bool from_block = usual.rule == WindowRule::from_block;
    const Count number = config_.whole({usual.number_key}, from_block ? 0 : 1).value_or(usual.number);
    const Count global = usual.rule == WindowRule::but_first_of_period ? 0 : number - 1;
    return blocks_where(model_.blocks, [&](Count block) {
      if (block == 0 && usual_.local == LocalStyle::mimo) return false;
      return from_block ? block >= number : block % number != global;
    });
  }

  // The usual keys are those of its local blocks, and its last block is never one.
  void read_gemma4() {
    if (!model_.local) config_.refuse_missing(usual_.window.key);
    std::erase(model_.local->blocks, model_.blocks - 1);
    model_.keys_as_values = config_.flag("attention_k_eq_v");
    const std::optional<Count> kv_heads = config_.whole({"num_global_key_value_heads"});
    if (std::optional<ConfigSection> blocks = config_.section("per_layer_config")) {
      read_global_heads(*blocks);
    } else {
      model_.head_dim = config_.size({"global_head_dim"}, 512);
      if (kv_heads && model_.keys_as_values) model_.kv_heads = *kv_heads;
      config_.require_divisor("num_global_key_value_heads", model_.kv_heads, model_.heads);
    }
    model_.borrowers = config_.whole({"num_kv_shared_layers"}, 0, model_.blocks - 1).value_or(0);
    model_.wide_borrowers = config_.flag("use_double_wide_mlp");
    model_.block_input = config_.size_or_none({"hidden_size_per_layer_input"}, 256);
  }

  // As transformers saves them: the same sizes for each block that is not local.
  void read_global_heads(ConfigSection& blocks) {
    const ConfigSection::Members members = blocks.unread();
    if (members.empty()) return;
    std::optional<ConfigSection> first = blocks.section(members.front().first);
    const std::string sizes = members.front().second.copy().text();
    const bool alike = std::ranges::all_of(members, [&](const auto& one) { return one.second.copy().text() == sizes; });
    if (first) {
      model_.head_dim = first->whole({"head_dim"}).value_or(model_.head_dim);
      model_.kv_heads = first->whole({"num_key_value_heads"}).value_or(model_.kv_heads);
    }
    if (!first || !first->unread().empty() || !alike ||
        std::ssize(members) + std::ssize(model_.local->blocks) != model_.blocks) {
      config_.refuse_unknown("per_layer_config", "gemma4_text");
    }
  }

  // Its values are narrower than its keys, and its local blocks have twice the KV heads.
  void read_mimo() {
    model_.value_dim = config_.size({"v_head_dim"}, 128);
    if (!model_.local) return;
    model_.local->kv_heads *= 2;
    config_.require_divisor(keys_.kv_heads, model_.local->kv_heads, model_.heads);
    config_.accept({"swa_num_attention_heads"}, model_.heads);
    config_.accept({"swa_num_key_value_heads"}, model_.local->kv_heads);
    config_.accept({"swa_head_dim"}, model_.head_dim);
    config_.accept({"swa_v_head_dim"}, *model_.value_dim);
  }

  ConfigSection& config_;
  const ModelKeys& keys_;
  const AttentionDefaults& usual_;
  Transformer& model_;
};

}  // namespace

void read_attention(ConfigSection& config, const ModelFamily& family, Transformer& model) {
  AttentionReader(config, family, model).read();
}

}  // namespace loopnest::inline formats
