#include <doctest/doctest.h>

#include "catalog/built_in_networks.hpp"
#include "formats/import.hpp"
#include "support/messages.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

// Four blocks of width 8, with these further fields.
std::string config(const std::string& type, const std::string& more = "") {
  return "{\n\"model_type\": \"" + type + "\",\n" + more +
         R"("hidden_size": 8, "num_hidden_layers": 4, "num_attention_heads": 4, "intermediate_size": 16, "vocab_size": 10})";
}

ImportResult read_config(const std::string& text, const Pass& pass = {}) {
  return import_network({{{"model.json", text}}, pass});
}

Layer named(const ImportResult& result, const std::string& name) {
  const std::vector<Layer>& layers = result.network.layers();
  const auto found = std::ranges::find(layers, name, &Layer::name);
  return found == layers.end() ? Layer{.count = 0} : *found;
}

std::string config_refusal(const std::string& text) {
  return located(error_of([&] { read_config(text); }));
}

TEST_CASE("a config.json gives the layers of the built-in network that it describes") {
  const Pass decode{.batch = 4, .tokens = 100, .phase = Phase::decode};
  const ImportResult gpt2 = read_config(
      R"({"model_type": "gpt2", "n_embd": 768, "n_head": 12, "n_layer": 12, "n_inner": null, "vocab_size": 50257})",
      decode);
  CHECK(gpt2.network.layers() == built_in_network("gpt-2", decode).layers());
  CHECK(gpt2.uses == PassUse{true, true, true});
  CHECK(gpt2.warnings.empty());
}

TEST_CASE("the model type settles the MLP, the head and the width of a head") {
  const ImportResult llama = read_config(config("llama", R"("num_key_value_heads": 2, "head_dim": 5,)"), {.tokens = 3});
  CHECK(named(llama, "k_proj") == Layer{"k_proj", gemm(3, 10, 8), 4});
  CHECK(named(llama, "mlp_gate").count == 4);
  CHECK(named(llama, "head").workload == gemm(1, 10, 8));
  CHECK(named(read_config(config("phi")), "mlp_gate").count == 0);
  CHECK(named(read_config(config("gpt_bigcode", R"("n_inner": 16,)")), "k_proj").workload == gemm(512, 2, 8));
  const ImportResult gemma = read_config(config("gemma", R"("num_key_value_heads": 4,)"));
  CHECK(named(gemma, "q_proj").workload == gemm(512, Count{4} * 256, 8));
  CHECK(codes(gemma.warnings) == "config_default");
  const ImportResult bert = read_config(config("bert"));
  CHECK(named(bert, "head").count == 0);
  CHECK(codes(bert.warnings) == "config_no_head");
}

TEST_CASE("a size that a file leaves out is its model type's default") {
  const std::string sizes = R"("hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 16,
      "intermediate_size": 8, "vocab_size": 10})";
  CHECK(named(read_config(R"({"model_type": "mistral", )" + sizes), "k_proj").workload == gemm(512, Count{8} * 4, 64));
  CHECK(named(read_config(R"({"model_type": "llama", )" + sizes), "k_proj").workload == gemm(512, 64, 64));
  const ImportResult nested = read_config(R"({"text_config": {"model_type": "gemma2"}})");
  CHECK(named(nested, "k_proj") == Layer{"k_proj", gemm(512, Count{4} * 256, 2304), 26});
  CHECK(read_config(R"({"model_type": "gemma3", "text_config": {}})").network ==
        read_config(R"({"model_type": "gemma3_text"})").network);
  CHECK(read_config(R"({"model_type": "gpt2"})").network.layers() == built_in_network("gpt-2").layers());
  CHECK(named(read_config(R"({"model_type": "deepseek_v3"})"), "q_down").workload == gemm(512, 1536, 7168));
  CHECK(config_refusal(config("mistral")) == "config_default_unfit at model.json:1");
  CHECK(named(read_config(config("mistral", R"("num_key_value_heads": null,)")), "k_proj").workload == gemm(512, 8, 8));
}

TEST_CASE("an image fixes a ViT's tokens") {
  const ImportResult vit = read_config(config("vit", R"("image_size": 32, "patch_size": 16, "num_channels": 3,
      "architectures": ["ViTForImageClassification"], "id2label": {"0": "cat", "1": "dog"},)"),
                                       {.tokens = 99});
  CHECK(named(vit, "q_proj").workload == gemm(5, 8, 8));
  CHECK(named(vit, "head").workload == gemm(1, 2, 8));
  CHECK(codes(vit.warnings) == "pass_unused");
}

TEST_CASE("experts replace the MLP in the blocks that the file names") {
  const std::string experts = R"("num_key_value_heads": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 3,)";
  const ImportResult qwen = read_config(config("qwen2_moe", experts + R"("num_experts": 8, "decoder_sparse_step": 2,
      "mlp_only_layers": [0, 1], "shared_expert_intermediate_size": 7,)"),
                                        {.tokens = 1});
  CHECK(named(qwen, "mlp_up").count == 3);
  CHECK(named(qwen, "expert_up") == Layer{"expert_up", gemm(1, 3, 8), 2});
  CHECK(named(qwen, "shared_expert_up").workload == gemm(1, 7, 8));
  const ImportResult deepseek =
      read_config(config("deepseek_v3", experts + R"("n_routed_experts": 8, "n_shared_experts": 2,
      "first_k_dense_replace": 1, "kv_lora_rank": 6, "q_lora_rank": null, "qk_nope_head_dim": 4, "qk_rope_head_dim": 1,
      "v_head_dim": 3,)"),
                  {.tokens = 1});
  CHECK(named(deepseek, "shared_expert_up") == Layer{"shared_expert_up", gemm(1, 6, 8), 3});
  CHECK(named(deepseek, "q_proj").workload == gemm(1, Count{4} * 5, 8));
  CHECK(named(deepseek, "kv_up").workload == gemm(1, Count{4} * 7, 6));
}

TEST_CASE("whatever of a model is left out is said") {
  const std::string text = config("mistral", R"("sliding_window": 64, "num_key_value_heads": 4,)");
  const ImportResult result =
      read_config(R"({"vision_config": {}, "quantization_config": {}, "text_config": )" + text + "}");
  CHECK(result.network == read_config(text).network);
  CHECK(codes(result.warnings) == "config_window, config_text_only, config_part_left_out, config_quantized");
  const std::string quantized = config("llama", R"("quantization_config": {"bits": 4},)");
  const ImportResult speech =
      read_config(R"({"encoder_config": {"num_layers": 16}, "text_config": )" + quantized + "}");
  REQUIRE(codes(speech.warnings) == "config_text_only, config_part_left_out, config_quantized");
  CHECK(speech.warnings[1].text.find("encoder_config") != std::string::npos);
}

TEST_CASE("a config.json that cannot be read names the line and the cause") {
  CHECK(config_refusal(config("mamba")) == "config_unknown_type at model.json:2");
  CHECK(config_refusal(config("llama", "\"other\": {\"head_dim\": 1},\n\"head_dim\": 2.5,")) ==
        "config_not_a_size at model.json:4");
  CHECK(config_refusal(config("llama", R"("num_key_value_heads": 3,)")) == "config_not_a_divisor at model.json:3");
  CHECK(config_refusal(config("llama", "oops")) == "config_broken at model.json:3");
  CHECK(config_refusal(R"({"model_type": "deepseek_v2"})") == "config_key_missing at model.json:1");
  CHECK(config_refusal("\n```json\n" + config("mamba") + "\n```\n") == "config_unknown_type at model.json:4");
  CHECK(config_refusal("// mine\n" + config("llama")) == "config_broken at model.json:1");
  CHECK(config_refusal(config("llama", R"("vocab_size": 3,)")).starts_with("config_key_repeated at model.json"));
  CHECK(read_config(config("llama", R"("sliding_window": false,)")).warnings.empty());
  CHECK(config_refusal("{}") == "config_no_type at model.json:1");
}

TEST_CASE("a model of unknown blocks is refused by name, and not sent to another type") {
  for (const std::string type : {"falcon", "llama4_text", "mamba2"}) {
    CHECK(error_of([&] { read_config(config(type, R"("time_step_limit": [0.0, Infinity],)")); }).text ==
          "model.json, line 2: the layers of a \"" + type + "\" model are not known; list its GEMMs in a CSV file");
  }
  CHECK(config_refusal("{\"model_type\": \"grounding-dino\",\n\"is_encoder_decoder\": true, \"text_config\": " +
                       config("bert") + "}") == "config_encoder_decoder at model.json:2");
}

TEST_CASE("a key of the blocks that the model type does not read is refused") {
  for (const auto& [type, key, value] :
       std::vector<std::array<std::string, 3>>{{"llama", "intermediate_size_mlp", "32"},
                                               {"llama", "interleave_moe_layer_step", "1"},
                                               {"llama", "num_local_experts", "16"},
                                               {"llama", "kv_lora_rank", "4"},
                                               {"llama", "layer_types", R"(["full_attention", "linear_attention"])"},
                                               {"gpt_neox", "multi_query", "true"},
                                               {"gpt_neox", "num_key_value_heads", "2"},
                                               {"gpt2", "n_embd", "16"},
                                               {"bert", "feed_forward_type", R"("geglu")"},
                                               {"bert", "pruned_heads", R"({"0": [1]})"},
                                               {"olmoe", "n_shared_experts", "1"}}) {
    const std::string member = ("\"" + key).append("\": ").append(value).append(",");
    const Message error = error_of([&] { read_config(config(type, member)); });
    CHECK(located(error) == "config_unknown_key at model.json:3");
    CHECK(error.text.starts_with("model.json, line 3: " + key + " "));
  }
  CHECK(error_of([] { read_config(R"({"model_type": "gpt2", "multi_query": true})"); }).code == "config_unknown_key");
}

TEST_CASE("a key that changes no matrix is passed over") {
  const ImportResult result = read_config(config("gpt_neox", R"("num_key_value_heads": 4, "head_dim": 2, "n_embd": 8,
      "multi_query": false, "num_experts": null, "pruned_heads": {}, "layer_norm_eps": 1, "rotary_dim": 2,
      "layer_types": ["full_attention"], "hidden_act": "gelu", "rope_scaling": {"factor": 8},)"));
  CHECK(result == read_config(config("gpt_neox")));
}

// "name M×N×K" for each layer after the blocks, on two sequences of 5 tokens.
std::string head_of(const std::string& type, const std::string& architecture, const std::string& more = "") {
  const std::string text = config(type, R"("architectures": [")" + architecture + R"("], )" + more);
  std::vector<std::string> head;
  for (const ImportResult result = read_config(text, {.batch = 2, .tokens = 5});
       const Layer& layer : result.network.layers()) {
    if (layer.count > 1) continue;
    const std::vector<Dimension>& dims = layer.workload.dims;
    head.push_back(fill_in("{name} {M}×{N}×{K}",
                           {{"name", layer.name}, {"M", dims[0].size}, {"N", dims[1].size}, {"K", dims[2].size}}));
  }
  return joined(head);
}

TEST_CASE("the head follows architectures") {
  const std::string labels = R"("num_labels": 3,)";
  CHECK(head_of("llama", "LlamaForCausalLM") == "head 2×10×8");
  CHECK(head_of("llama", "LlamaModel").empty());
  CHECK(head_of("llama", "LlamaForSequenceClassification", R"("id2label": {"0": "reward"},)") == "head 2×1×8");
  CHECK(head_of("llama", "LlamaForSequenceClassification") == "head 2×2×8");
  CHECK(head_of("llama", "LlamaForTokenClassification", labels) == "head 10×3×8");
  CHECK(head_of("llama", "LlamaForQuestionAnswering") == "head 10×2×8");
  CHECK(head_of("opt", "OPTForCausalLM", R"("ffn_dim": 16, "word_embed_proj_dim": 6,)") ==
        "embedding_in 10×8×6, embedding_out 10×6×8, head 2×10×6");
  CHECK(head_of("bert", "BertForMaskedLM") == "head_dense 10×8×8, head 10×10×8");
  CHECK(head_of("bert", "BertForPreTraining") == "head_dense 10×8×8, head 10×10×8, pooler 2×8×8, next_sentence 2×2×8");
  CHECK(head_of("roberta", "RobertaForSequenceClassification", labels) == "head_dense 2×8×8, head 2×3×8");
  CHECK(head_of("bert", "BertForTokenClassification", labels) == "head 10×3×8");
  CHECK(head_of("modernbert", "ModernBertForQuestionAnswering") == "head_dense 10×8×8, head 10×2×8");
  CHECK(head_of("electra", "ElectraForPreTraining") == "embedding_in 10×8×128, head_dense 10×8×8, head 10×1×8");
  for (const char* type : {"llama", "bert", "vit"}) {
    CHECK(config_refusal(config(type, R"("architectures": ["MyForRewardModel"],)")) ==
          "config_unknown_head at model.json:3");
  }
}

TEST_CASE("the MACs are those of the weights that transformers builds, and of the attention square") {
  const auto check = [](const char* text, Count tokens, double macs, const char* warnings) {
    const ImportResult result = read_config(text, {.tokens = tokens});
    CHECK(result.network.macs() == macs);
    CHECK(codes(result.warnings) == warnings);
  };
  check(R"({"architectures": ["Gemma3TextModel"], "model_type": "gemma3_text", "hidden_size": 768,
      "intermediate_size": 1152, "num_hidden_layers": 24, "num_attention_heads": 3, "num_key_value_heads": 1,
      "head_dim": 256, "vocab_size": 262144})",
        32, 3'284'140'032, "");
  check(R"({"model_type": "mixtral", "hidden_size": 512, "intermediate_size": 1024, "num_hidden_layers": 4,
      "num_attention_heads": 8, "num_key_value_heads": 8, "num_experts_per_tok": 2, "vocab_size": 1000})",
        16, 270'258'176, "config_default, config_experts_even");
  check(R"({"model_type": "qwen3_moe", "hidden_size": 2048, "intermediate_size": 6144, "num_hidden_layers": 4,
      "num_attention_heads": 32, "num_key_value_heads": 4, "head_dim": 128, "num_experts": 128,
      "num_experts_per_tok": 8, "vocab_size": 1000})",
        16, 3'651'092'480, "config_default, config_experts_even");
  check(R"({"architectures": ["ViTForImageClassification"], "model_type": "vit", "hidden_size": 192,
      "intermediate_size": 768, "num_hidden_layers": 12, "num_attention_heads": 3, "image_size": [256, 128],
      "patch_size": 16, "num_channels": 3, "id2label": {"0": "a", "1": "b", "2": "c"}})",
        Pass{}.tokens, 780'342'336, "");
  check(R"({"model_type": "vision-text-dual-encoder", "text_config": {"model_type": "bert", "vocab_size": 21128},
      "vision_config": {"model_type": "vit"}})",
        16, 1'363'673'088,
        "config_default, config_default, config_default, config_default, config_no_head, config_text_only, "
        "config_part_left_out");
}

}  // namespace
}  // namespace loopnest
