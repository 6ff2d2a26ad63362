#include "formats/huggingface/model_config.hpp"

#include <memory>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline formats {
namespace {

bool has_encoder(const ModelFamily& family) {
  return family.role == ModelRole::text_to_text || family.role == ModelRole::speech_to_text;
}

ModelFamily family_of(ConfigSection& top, ConfigSection& config) {
  std::string type = config.text("model_type");
  if (type.empty()) type = text_model_type(top.text("model_type"));
  if (type.empty()) {
    fail("config_no_type", "{file}, line {line}: there is no model_type; open the config.json of a Hugging Face model",
         config.where("model_type").with());
  }
  const std::optional<ModelFamily> family = model_family(type);
  if (!family) {
    fail("config_unknown_type",
         "{file}, line {line}: the layers of a \"{type}\" model are not known; list its GEMMs in a CSV file",
         config.where("model_type").with({{"type", excerpt(type)}}));
  }
  for (ConfigSection* section : {&top, &config}) {
    if (!section->flag("is_encoder_decoder") || has_encoder(*family)) continue;
    fail("config_encoder_decoder",
         "{file}, line {line}: the layers of a model with is_encoder_decoder are not known; list its GEMMs in a CSV "
         "file",
         section->where("is_encoder_decoder").with());
  }
  return *family;
}

// Everything before the head.
class BlockReader {
 public:
  BlockReader(ConfigSection& config, const ModelFamily& family)
      : config_(config), family_(family), keys_(family.keys), usual_(family.defaults) {}

  Transformer read() && {
    model_.decoder = family_.role == ModelRole::decoder;
    model_.hidden = config_.size({"hidden_size", keys_.hidden}, usual_.hidden);
    model_.blocks = config_.size({"num_hidden_layers", keys_.blocks}, usual_.blocks, max_blocks);
    model_.heads = config_.size({"num_attention_heads", keys_.heads}, usual_.heads);
    read_attention(config_, family_, model_);
    read_mlp();
    read_experts(config_, family_, model_);
    if (family_.role == ModelRole::vision) read_image();
    if (family_.role == ModelRole::speech_to_text) read_audio();
    read_embedding();
    accept_synonyms();
    if (has_encoder(family_)) read_decoder();
    warn_of_omissions();
    return model_;
  }

 private:
  void read_mlp() {
    model_.gated = family_.gated;
    if (!keys_.gating.empty()) {
      const std::string kind = config_.text(keys_.gating);
      model_.gated = config_.flag("is_gated_act", kind.empty() ? family_.gated : kind.starts_with("gated"));
    }
    if (usual_.mlp_width > 0 || family_.gated) {
      model_.mlp_width = config_.size({keys_.mlp_width}, usual_.mlp_width) / (keys_.gate_in_width ? 2 : 1);
    } else {
      const Count ratio = config_.whole({keys_.mlp_ratio}).value_or(4);
      model_.mlp_width = config_.whole({keys_.mlp_width}).value_or(ratio * model_.hidden);
    }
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

  void read_audio() {
    const Audio usual;
    model_.audio = {config_.size({"max_source_positions"}, usual.tokens), config_.size({"num_mel_bins"}, usual.bands)};
  }

  void read_embedding() {
    Count width = model_.hidden;
    if (family_.type == "opt") width = config_.whole({"word_embed_proj_dim"}).value_or(width);
    if (family_.type == "electra") width = config_.size({"embedding_size"}, 128);
    if (width != model_.hidden) model_.embedding = width;
  }

  // What has been read so far is its encoder.
  void read_decoder() {
    model_.encoder = std::make_shared<const Transformer>(model_);
    model_.decoder = true;
    model_.audio.reset();
    if (keys_.decoder_heads.empty()) {
      model_.blocks = config_.whole({keys_.decoder_blocks}, 1, max_blocks).value_or(model_.blocks);
      return;
    }
    model_.blocks = config_.size({keys_.decoder_blocks}, usual_.blocks, max_blocks);
    model_.kv_heads = model_.heads = config_.size({keys_.decoder_heads}, usual_.heads);
    model_.head_dim = config_.quotient(model_.hidden, keys_.decoder_heads, model_.heads);
    model_.mlp_width = config_.size({keys_.decoder_mlp_width}, usual_.mlp_width);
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
    for (const char* key : {"num_nextn_predict_layers", "num_mtp_layers", "num_mtp_modules"}) {
      if (config_.whole({key}, 0) > 0) config_.warn_left_out(key);
    }
    if (config_.flag("add_cross_attention") && !model_.encoder) config_.warn_left_out("add_cross_attention");
  }

  ConfigSection& config_;
  const ModelFamily& family_;
  const ModelKeys& keys_;
  const ModelDefaults& usual_;
  Transformer model_;
};

}  // namespace

void read_model_config(const SourceFile& file, const Pass& pass, Reading& reading) {
  const Json document = parse_config(file);
  ConfigSection top(file, Field(document), reading);
  std::optional<ConfigSection> nested = top.section("text_config");
  ConfigSection& config = nested ? *nested : top;
  const ModelFamily family = family_of(top, config);
  Transformer model = BlockReader(config, family).read();
  if (model.latent && pass.phase == Phase::decode) {
    reading.warn(message("config_absorbed",
                         "{file}: in decode, low-rank attention runs on the cached latent vectors, without expanding "
                         "them into keys and values",
                         {top.file()}));
  }
  read_head(top, config, family, model);
  refuse_unread_structure(config, family, model.gated);
  for (Layer& layer : quantized_layers(top, config, model, pass)) reading.add(std::move(layer));
  if (nested) {
    reading.warn(
        message("config_text_only", "{file}: only the language model, in text_config, is counted", {top.file()}));
    warn_of_unread_sections(top);
  }
  warn_of_unread_sections(config);
  const bool hears = model.encoder && model.encoder->audio && pass.phase == Phase::prefill;
  reading.use({.batch = true, .tokens = !model.image && !hears, .phase = model.decoder});
}

}  // namespace loopnest::inline formats
