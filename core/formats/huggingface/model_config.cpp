#include "formats/huggingface/model_config.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline formats {
namespace {

const ModelFamily& family_of(ConfigSection& top, ConfigSection& config) {
  const auto type_in = [](ConfigSection& section) { return lower(trimmed(section.text("model_type"))); };
  std::string type = type_in(config);
  if (type.empty()) type = text_model_type(type_in(top));
  if (type.empty()) {
    fail("config_no_type", "{file}, line {line}: there is no model_type; open the config.json of a Hugging Face model",
         config.where("model_type").with());
  }
  const ModelFamily* family = model_family(type);
  if (family == nullptr) {
    fail("config_unknown_type",
         "{file}, line {line}: the layers of a \"{type}\" model are not known; list its GEMMs in a CSV file",
         config.where("model_type").with({{"type", excerpt(type)}}));
  }
  for (ConfigSection* section : {&top, &config}) {
    if (!section->flag("is_encoder_decoder")) continue;
    fail("config_encoder_decoder",
         "{file}, line {line}: the layers of a model with is_encoder_decoder are not known; list its GEMMs in a CSV "
         "file",
         section->where("is_encoder_decoder").with());
  }
  return *family;
}

std::string_view number_key(ExpertStyle style) {
  if (style == ExpertStyle::deepseek) return "n_routed_experts";
  return style == ExpertStyle::qwen ? "num_experts" : "num_local_experts";
}

// Everything before the head.
class BlockReader {
 public:
  BlockReader(ConfigSection& config, const ModelFamily& family, const Pass& pass)
      : config_(config), family_(family), pass_(pass) {}

  Transformer read() && {
    const ModelDefaults& usual = family_.defaults;
    model_.gated = family_.gated;
    model_.decoder = family_.role == ModelRole::decoder;
    model_.hidden = config_.size({"hidden_size", family_.keys.hidden}, usual.hidden);
    model_.blocks = config_.size({"num_hidden_layers", family_.keys.blocks}, usual.blocks);
    model_.heads = config_.size({"num_attention_heads", family_.keys.heads}, usual.heads);
    if (family_.attention.latent) {
      read_latent();
    } else {
      read_attention();
    }
    const std::string_view mlp_key = family_.keys.mlp_width;
    model_.mlp_width = usual.mlp_width > 0 ? config_.size({mlp_key}, usual.mlp_width)
                                           : config_.whole({mlp_key}).value_or(4 * model_.hidden);
    if (family_.experts.style != ExpertStyle::none) read_experts();
    if (family_.role == ModelRole::vision) read_image();
    read_embedding();
    accept_synonyms();
    warn_of_omissions();
    return model_;
  }

 private:
  void read_attention() {
    const AttentionDefaults& usual = family_.attention;
    const Count kv_heads = usual.grouped ? config_.size_or_none({"num_key_value_heads"}, usual.kv_heads) : 0;
    model_.kv_heads = kv_heads > 0 ? kv_heads : model_.heads;
    if (family_.type == "gpt_bigcode" && config_.flag("multi_query", true)) model_.kv_heads = 1;
    require_divisor("num_key_value_heads", model_.kv_heads, model_.heads);
    model_.head_dim = usual.sized_heads ? config_.size_or_none({"head_dim"}, usual.head_dim) : 0;
    if (model_.head_dim > 0) return;
    require_divisor(family_.keys.heads, model_.heads, model_.hidden);
    model_.head_dim = model_.hidden / model_.heads;
  }

  void require_divisor(std::string_view key, Count part, Count whole) const {
    if (whole % part == 0) return;
    if (!config_.find(key)) {
      fail("config_default_unfit",
           "{file}, line {line}: {key} is not given, and its default of {part} does not divide {whole}; add it",
           config_.where(key).with({{"key", std::string(key)}, {"part", part}, {"whole", whole}}));
    }
    fail("config_not_a_divisor", "{file}, line {line}: {key} is {part}, which does not divide {whole}; correct it",
         config_.where(key).with({{"key", std::string(key)}, {"part", part}, {"whole", whole}}));
  }

  // Both versions of DeepSeek have the same defaults.
  void read_latent() {
    const LatentAttention latent{.q_rank = config_.size_or_none({"q_lora_rank"}, 1536),
                                 .kv_rank = config_.size({"kv_lora_rank"}, 512),
                                 .rope_dim = config_.size({"qk_rope_head_dim"}, 64),
                                 .value_dim = config_.size({"v_head_dim"}, 128)};
    model_.latent = latent;
    model_.kv_heads = model_.heads;
    model_.head_dim = config_.size({"qk_nope_head_dim"}, 128) + latent.rope_dim;
    config_.accept({"head_dim"}, latent.rope_dim);  // as transformers saves it
    if (pass_.phase != Phase::decode) return;
    config_.warn(message("config_absorbed",
                         "{file}: in decode, low-rank attention runs on the cached latent vectors, without expanding "
                         "them into keys and values",
                         {config_.file()}));
  }

  // Every decoder_sparse_step-th block, counting from 1, but for mlp_only_layers.
  Count qwen_expert_blocks() {
    const Count every = config_.whole({"decoder_sparse_step"}).value_or(1);
    std::set<Count> dense;
    if (const std::optional<Field> listed = config_.find("mlp_only_layers")) {
      for (const Field& block : listed->items()) dense.insert(config_.whole_in("mlp_only_layers", block, 0) + 1);
    }
    return (model_.blocks / every) -
           std::ranges::count_if(dense, [&](Count block) { return block <= model_.blocks && block % every == 0; });
  }

  // Every moe_layer_freq-th block from first_k_dense_replace on, counting from 0.
  Count deepseek_expert_blocks() {
    const Count first = config_.size_or_none({"first_k_dense_replace"}, family_.experts.first_dense);
    const Count every = config_.whole({"moe_layer_freq"}).value_or(1);
    return ceil_div(model_.blocks, every) - ceil_div(std::min(first, model_.blocks), every);
  }

  void read_experts() {
    const ExpertDefaults& usual = family_.experts;
    Experts experts{
        .blocks = model_.blocks,
        .number = config_.size_or_none({number_key(usual.style), "num_local_experts", "num_experts"}, usual.number),
        .per_token = config_.size({"num_experts_per_tok", "experts_per_token"}, usual.per_token),
        .width = usual.width > 0 ? config_.size({"moe_intermediate_size"}, usual.width) : model_.mlp_width};
    if (usual.style == ExpertStyle::deepseek) {
      experts.blocks = deepseek_expert_blocks();
      experts.shared_width = experts.width * config_.size_or_none({"n_shared_experts"}, usual.shared);
    } else if (usual.style == ExpertStyle::qwen) {
      experts.blocks = qwen_expert_blocks();
      if (usual.shared > 0)
        experts.shared_width = config_.size_or_none({"shared_expert_intermediate_size"}, usual.shared);
      experts.shared_gate = experts.shared_width > 0;
    }
    if (experts.number == 0) return;
    model_.experts = experts;
    config_.warn(message("config_experts_even",
                         "{file}: tokens are spread over the {number} experts as evenly as whole tokens allow",
                         {config_.file(), {"number", experts.number}}));
  }

  // One number for both, or a list of the two.
  HeightWidth sides(std::string_view key, Count usual) {
    const std::optional<Field> field = config_.find(key);
    if (const auto listed = field && field->is_list() ? field->items() : std::vector<Field>{}; listed.size() == 2) {
      return {config_.whole_in(key, listed[0], 1), config_.whole_in(key, listed[1], 1)};
    }
    const Count side = config_.size({key}, usual);
    return {side, side};
  }

  void read_image() {
    const Image usual;
    model_.image = {sides("image_size", usual.size[0]), sides("patch_size", usual.patch[0]),
                    config_.size({"num_channels"}, usual.channels)};
  }

  void read_embedding() {
    Count width = model_.hidden;
    if (family_.type == "opt") width = config_.whole({"word_embed_proj_dim"}).value_or(width);
    if (family_.type == "electra") width = config_.size({"embedding_size"}, 128);
    if (width != model_.hidden) model_.embedding = width;
  }

  // Files that were converted from other libraries keep those libraries' names too.
  void accept_synonyms() {
    config_.accept({"n_embd", "n_embed", "dim", "d_model", "hidden_dim", "embedding_size", "word_embed_proj_dim"},
                   model_.hidden);
    config_.accept({"n_layer", "n_layers", "num_layers"}, model_.blocks);
    config_.accept({"n_head", "n_heads", "num_heads"}, model_.heads);
    config_.accept({"num_key_value_heads", "num_kv_heads", "n_head_kv"}, model_.kv_heads);
    config_.accept({"head_dim", "qk_head_dim", "kv_channels", "attention_head_size"}, model_.head_dim);
    config_.accept({"intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size", "hidden_dim"}, model_.mlp_width);
  }

  void warn_of_omissions() {
    for (const char* key : {"num_nextn_predict_layers", "num_mtp_layers"}) {
      if (config_.whole({key}, 0) > 0) config_.warn_left_out(key);
    }
    if (config_.flag("add_cross_attention")) config_.warn_left_out("add_cross_attention");
    Count window = config_.is_null("sliding_window") ? 0 : family_.attention.window;
    for (const char* key : {"sliding_window", "window_size", "local_attention"}) {
      if (const std::optional<Field> field = config_.find(key))
        window = field->is_number() ? config_.whole_in(key, *field, -1) : 0;
    }
    if (window > 0 && window < pass_.tokens && config_.flag("use_sliding_window", true)) {
      config_.warn(message("config_window",
                           "{file}: the sliding window of {window} tokens is ignored, so attention covers all {tokens}",
                           {config_.file(), {"window", window}, {"tokens", pass_.tokens}}));
    }
  }

  ConfigSection& config_;
  const ModelFamily& family_;
  Pass pass_;
  Transformer model_;
};

}  // namespace

void read_model_config(const SourceFile& file, const Pass& pass, Reading& reading) {
  const Json document = parse_config(file);
  ConfigSection top(file, Field(document), reading);
  std::optional<ConfigSection> nested = top.section("text_config");
  ConfigSection& config = nested ? *nested : top;
  const ModelFamily& family = family_of(top, config);
  Transformer model = BlockReader(config, family, pass).read();
  model.head = read_head(top, config, family, model);
  refuse_unread_structure(config, family);
  if (nested) {
    reading.warn(
        message("config_text_only", "{file}: only the language model, in text_config, is counted", {top.file()}));
    warn_of_unread_sections(top);
  }
  warn_of_unread_sections(config);
  for (Layer& layer : transformer_layers(model, pass)) reading.add(std::move(layer));
  reading.use({.batch = true, .tokens = !model.image, .phase = model.decoder});
}

}  // namespace loopnest::inline formats
