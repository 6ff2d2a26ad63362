#include "api/model_config.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "api/config_section.hpp"
#include "formats/model_families.hpp"
#include "model/names.hpp"
#include "model/transformer.hpp"

namespace loopnest {
namespace {

const ModelFamily& family_of(const ConfigSection& config) {
  const std::string type = config.text("model_type");
  if (type.empty()) {
    fail("config_no_type", "{file}, line {line}: there is no model_type; open the config.json of a Hugging Face model",
         config.where("model_type").with());
  }
  const ModelFamily* family = model_family(lower(trimmed(type)));
  if (family != nullptr && !config.flag("is_encoder_decoder")) return *family;
  fail(
      "config_unknown_type",
      "{file}, line {line}: the layers of a \"{type}\" model are not known. If its blocks are like Llama's, GPT-2's or "
      "BERT's, set model_type to llama, gpt2 or bert; otherwise list its GEMMs in a CSV file",
      config.where("model_type").with({{"type", excerpt(type)}}));
}

class ModelReader {
 public:
  ModelReader(const SourceFile& file, const ConfigSection& top, const Pass& pass, Reading& reading)
      : file_{"file", file.name},
        top_(top),
        nested_(top.section("text_config").has_value()),
        config_(top.section("text_config").value_or(top)),
        family_(family_of(config_)),
        pass_(pass),
        reading_(reading) {}

  Transformer read() && {
    const ModelDefaults& usual = family_.defaults;
    model_.gated = family_.gated;
    model_.decoder = family_.role == ModelRole::decoder;
    model_.hidden = size({"hidden_size", "n_embd", "n_embed", "dim"}, usual.hidden);
    model_.blocks = size({"num_hidden_layers", "n_layer", "n_layers", "num_layers"}, usual.blocks);
    read_attention();
    const ConfigSection::Keys mlp_keys{"intermediate_size", "n_inner", "ffn_dim", "hidden_dim"};
    model_.mlp_width =
        family_.wide_mlp ? config_.whole(mlp_keys).value_or(4 * model_.hidden) : size(mlp_keys, usual.mlp_width);
    read_experts();
    if (model_.decoder) model_.outputs = size({"vocab_size"}, usual.vocabulary);
    if (family_.role == ModelRole::vision) read_image();
    warn_of_omissions();
    return model_;
  }

 private:
  Count assumed(std::string_view key, Count value) {
    reading_.warn(message("config_default",
                          "{file} does not give {key}; it is taken as {value}, the default of its model type",
                          {file_, {"key", std::string(key)}, {"value", value}}));
    return value;
  }

  Count size(ConfigSection::Keys keys, Count usual) {
    return nested_ && usual > 0 && !config_.whole(keys) ? assumed(*keys.begin(), usual) : config_.size(keys);
  }

  void read_attention() {
    model_.heads = size({"num_attention_heads", "n_head", "n_heads", "num_heads"}, family_.defaults.heads);
    if (const std::optional<Count> rank = config_.whole({"kv_lora_rank"})) return read_latent(*rank);
    model_.kv_heads = kv_heads();
    if (model_.heads % model_.kv_heads != 0) refuse_division("num_key_value_heads", model_.kv_heads, model_.heads);
    if (const std::optional<Count> given = config_.whole({"head_dim"})) {
      model_.head_dim = *given;
    } else if (family_.head_dim > 0) {
      model_.head_dim = assumed("head_dim", family_.head_dim);
    } else {
      if (model_.hidden % model_.heads != 0) refuse_division("num_attention_heads", model_.heads, model_.hidden);
      model_.head_dim = model_.hidden / model_.heads;
    }
  }

  Count kv_heads() {
    if (family_.type == "gpt_bigcode" && config_.flag("multi_query", true)) return 1;
    if (const std::optional<Count> given = config_.whole({"num_key_value_heads"})) return *given;
    const Count usual = family_.defaults.kv_heads;
    return usual > 0 && model_.heads % usual == 0 ? assumed("num_key_value_heads", usual) : model_.heads;
  }

  [[noreturn]] void refuse_division(const std::string& key, Count part, Count whole) const {
    fail("config_not_a_divisor", "{file}, line {line}: {key} is {part}, which does not divide {whole}; correct it",
         config_.where(key).with({{"key", key}, {"part", part}, {"whole", whole}}));
  }

  void read_latent(Count kv_rank) {
    const LatentAttention latent{.q_rank = config_.whole({"q_lora_rank"}, 0).value_or(0),
                                 .kv_rank = kv_rank,
                                 .rope_dim = config_.size({"qk_rope_head_dim"}),
                                 .value_dim = config_.size({"v_head_dim"})};
    model_.latent = latent;
    model_.kv_heads = model_.heads;
    model_.head_dim = config_.size({"qk_nope_head_dim"}) + latent.rope_dim;
    if (pass_.phase != Phase::decode) return;
    reading_.warn(message("config_absorbed",
                          "{file}: in decode, low-rank attention runs on the cached latent vectors, without expanding "
                          "them into keys and values",
                          {file_}));
  }

  // DeepSeek's are every moe_layer_freq-th block from first_k_dense_replace on, counting from 0; Qwen's are every
  // decoder_sparse_step-th, counting from 1, but for mlp_only_layers.
  [[nodiscard]] Count expert_blocks() const {
    if (const std::optional<Count> step = config_.whole({"decoder_sparse_step"});
        step || config_.find("mlp_only_layers")) {
      const Count every = step.value_or(1);
      std::set<Count> dense;
      if (const std::optional<Field> listed = config_.find("mlp_only_layers")) {
        for (const Field& block : listed->items()) dense.insert(block.whole(0, max_size) + 1);
      }
      return (model_.blocks / every) -
             std::ranges::count_if(dense, [&](Count block) { return block <= model_.blocks && block % every == 0; });
    }
    const Count first = std::min(config_.whole({"first_k_dense_replace"}, 0).value_or(0), model_.blocks);
    const Count every = config_.whole({"moe_layer_freq"}).value_or(1);
    return ceil_div(model_.blocks, every) - ceil_div(first, every);
  }

  void read_experts() {
    const Count number = config_.whole({"num_local_experts", "num_experts", "n_routed_experts"}, 0).value_or(0);
    if (number == 0) return;
    Experts experts{.blocks = expert_blocks(),
                    .number = number,
                    .per_token = config_.size({"num_experts_per_tok", "experts_per_token"}),
                    .width = config_.whole({"moe_intermediate_size"}).value_or(model_.mlp_width)};
    const Count gated_width = config_.whole({"shared_expert_intermediate_size"}, 0).value_or(0);
    experts.shared_gate = gated_width > 0 && family_.type == "qwen2_moe";
    experts.shared_width =
        gated_width > 0 ? gated_width : experts.width * config_.whole({"n_shared_experts"}, 0).value_or(0);
    model_.experts = experts;
    reading_.warn(message("config_experts_even",
                          "{file}: tokens are spread over the {number} experts as evenly as whole tokens allow",
                          {file_, {"number", number}}));
  }

  void read_image() {
    const Image usual;
    const auto side = [&](std::string_view key, Count otherwise) {
      const std::optional<Count> given = config_.whole({key});
      return given ? *given : assumed(key, otherwise);
    };
    model_.image = {side("image_size", usual.size), side("patch_size", usual.patch),
                    side("num_channels", usual.channels)};
    const std::optional<Field> labels = config_.find("id2label");
    if (architecture().ends_with("ForImageClassification") && labels && labels->is_object()) {
      model_.outputs = static_cast<Count>(labels->members().size());
    }
  }

  [[nodiscard]] std::string architecture() const {
    const std::optional<Field> names = top_.find("architectures");
    const std::vector<Field> listed = names && names->is_list() ? names->items() : std::vector<Field>{};
    return !listed.empty() && listed.front().is_text() ? listed.front().text() : "";
  }

  void left_out(const std::string& key) {
    reading_.warn(message("config_part_left_out", "{file}: the part of the model that {key} describes is left out",
                          {file_, {"key", key}}));
  }

  void warn_of_omissions() {
    for (const char* key : {"vision_config", "audio_config"}) {
      if (top_.find(key)) left_out(key);
    }
    if (config_.whole({"num_nextn_predict_layers"}, 0).value_or(0) > 0) left_out("num_nextn_predict_layers");
    if (config_.flag("add_cross_attention")) left_out("add_cross_attention");
    for (const char* key : {"word_embed_proj_dim", "embedding_size"}) {
      if (config_.whole({key}).value_or(model_.hidden) != model_.hidden) left_out(key);
    }
    if (model_.outputs == 0) {
      reading_.warn(message("config_no_head", "{file}: the encoder's pooler and task head are left out", {file_}));
    }
    if (top_.find("quantization_config")) {
      reading_.warn(message("config_quantized",
                            "{file}: quantization is ignored; every tensor has the machine's word size", {file_}));
    }
    std::optional<Count> window;
    for (const char* key : {"sliding_window", "window_size", "local_attention"}) {
      if (const std::optional<Field> field = config_.find(key); field && field->is_number())
        window = config_.whole({key}, -1);
    }
    if (window > 0 && window < pass_.tokens && config_.flag("use_sliding_window", true)) {
      reading_.warn(message(
          "config_window", "{file}: the sliding window of {window} tokens is ignored, so attention covers all {tokens}",
          {file_, {"window", *window}, {"tokens", pass_.tokens}}));
    }
  }

  MessageArgs::value_type file_;
  ConfigSection top_;
  bool nested_;
  ConfigSection config_;  // the language model's
  const ModelFamily& family_;
  Pass pass_;
  Reading& reading_;
  Transformer model_;
};

}  // namespace

void read_model_config(const SourceFile& file, const Pass& pass, Reading& reading) {
  const Json document = parse_config(file);
  const Transformer model = ModelReader(file, {file, Field(document)}, pass, reading).read();
  for (Layer& layer : transformer_layers(model, pass)) reading.add(std::move(layer));
  reading.use({.batch = true, .tokens = !model.image, .phase = model.decoder});
}

}  // namespace loopnest
