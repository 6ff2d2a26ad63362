// The layers that a config.json's `architectures` puts after the blocks.
#include <utility>

#include "base/names.hpp"
#include "formats/huggingface/model_config.hpp"

namespace loopnest::inline formats {
namespace {

constexpr bool every_token = true;
constexpr bool one_token = false;

std::string architecture_of(ConfigSection& config) {
  const std::optional<Field> names = config.find("architectures");
  if (!names) return "";
  const std::vector<Field> listed = items_of(*names);
  return listed.empty() ? "" : plain_text(listed.front());
}

class HeadReader {
 public:
  HeadReader(ConfigSection& top, ConfigSection& config, const ModelFamily& family, Transformer& model)
      : top_(top),
        config_(config),
        family_(family),
        model_(model),
        hidden_(model.hidden),
        embedding_(model.embedding.value_or(model.hidden)),
        architecture_(architecture_of(top)) {}

  void read() {
    if (model_.encoder) {
      read_encoder_decoder();
    } else if (family_.role == ModelRole::decoder) {
      read_decoder();
    } else if (architecture_.empty() || is_bare()) {
      config_.warn(
          message("config_no_head", "{file}: the model is counted without a pooler or a task head", {config_.file()}));
    } else if (family_.role == ModelRole::encoder) {
      read_encoder();
    } else {
      if (!is("ForImageClassification")) refuse();
      add("head", hidden_, labels(), one_token);
    }
  }

 private:
  [[nodiscard]] bool is(std::string_view task) const { return architecture_.ends_with(task); }
  [[nodiscard]] bool predicts_words() const { return is("ForCausalLM") || is("LMHeadModel"); }

  [[nodiscard]] bool generates() const {
    return architecture_.empty() || is("ForConditionalGeneration") || is("ChatGLMModel") || is("MarianMTModel");
  }

  // "LlamaModel", but not "Qwen2ForRewardModel" or "GPT2DoubleHeadsModel".
  [[nodiscard]] bool is_bare() const { return is("Model") && !has_any_text(architecture_, "For Head"); }

  void add(std::string name, Count from, Count to, bool on_every_token) {
    std::vector<HeadLayer>& head = model_.head;
    const bool chained = !head.empty() && (head.back().name == "head_dense" || head.back().name == "pooler");
    head.push_back({std::move(name), from, to, on_every_token, chained});
  }

  Count vocabulary() {
    // A translator may write in another vocabulary than it reads.
    const bool shared = config_.flag("share_encoder_decoder_embeddings", true);
    const std::optional<Count> own = shared ? std::nullopt : config_.whole({"decoder_vocab_size"});
    return own ? *own : config_.size({family_.keys.vocabulary}, family_.defaults.vocabulary);
  }

  Count labels() {
    const std::optional<Field> names = top_.find("id2label");
    if (names && names->is_object() && !names->members().empty()) return std::ssize(names->members());
    return top_.size({"num_labels"}, 2);
  }

  void read_decoder() {
    if (embedding_ != hidden_) add("embedding_out", hidden_, embedding_, every_token);
    if (generates() || predicts_words()) {
      add("head", embedding_, vocabulary(), one_token);
    } else if (is("ForSequenceClassification")) {
      add("head", embedding_, labels(), one_token);
    } else if (is("ForTokenClassification")) {
      add("head", embedding_, labels(), every_token);
    } else if (is("ForQuestionAnswering")) {
      add("head", embedding_, 2, every_token);  // where the answer starts, and where it ends
    } else if (!is_bare()) {
      refuse();
    }
  }

  void read_encoder() {
    const bool pretraining = is("ForPreTraining");
    if (is("ForMaskedLM") || predicts_words() || (pretraining && family_.type == "bert")) {
      add("head_dense", hidden_, embedding_, every_token);
      add("head", embedding_, vocabulary(), every_token);
      if (!pretraining) return;
      add("pooler", hidden_, hidden_, one_token);
      add("next_sentence", hidden_, 2, one_token);
    } else if (pretraining && family_.type == "electra") {
      add("head_dense", hidden_, hidden_, every_token);
      add("head", hidden_, 1, every_token);
    } else if (is("ForSequenceClassification") || is("ForMultipleChoice")) {
      add("head_dense", hidden_, hidden_, one_token);
      add("head", hidden_, is("ForMultipleChoice") ? 1 : labels(), one_token);
    } else if (is("ForTokenClassification") || is("ForQuestionAnswering")) {
      if (family_.type == "modernbert") add("head_dense", hidden_, hidden_, every_token);
      add("head", hidden_, is("ForQuestionAnswering") ? 2 : labels(), every_token);
    } else {
      refuse();
    }
  }

  // To classify or to answer, the decoder reads the whole text again, and generates nothing.
  void read_encoder_decoder() {
    if (generates() || is("WithLMHeadModel")) {
      add("head", hidden_, vocabulary(), one_token);
    } else if (is("EncoderModel") && !model_.encoder->audio) {
      model_ = Transformer(*model_.encoder);
    } else if (is("ForSequenceClassification") || is("ForQuestionAnswering")) {
      model_.decoder = false;
      read_encoder();
    } else if (!is_bare()) {
      refuse();
    }
  }

  [[noreturn]] void refuse() const {
    fail("config_unknown_head",
         "{file}, line {line}: the head of \"{name}\" is not known. To count the blocks alone, set architectures to "
         "{example}",
         top_.where("architectures").with({{"name", excerpt(architecture_)}, {"example", R"(["AutoModel"])"}}));
  }

  ConfigSection& top_;
  ConfigSection& config_;
  const ModelFamily& family_;
  Transformer& model_;
  Count hidden_;
  Count embedding_;
  std::string architecture_;
};

}  // namespace

void read_head(ConfigSection& top, ConfigSection& config, const ModelFamily& family, Transformer& model) {
  HeadReader(top, config, family, model).read();
}

}  // namespace loopnest::inline formats
