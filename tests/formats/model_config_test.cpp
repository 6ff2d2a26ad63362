#include <doctest/doctest.h>

#include "catalog/built_in_networks.hpp"
#include "formats/model_configs.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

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

TEST_CASE("a family's own keys give its heads and widths") {
  const auto keys_of = [](const std::string& type, const std::string& more) {
    const std::string sizes = R"(", "hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 4, )";
    return named(read_config(R"({"model_type": ")" + type + sizes + more + "}"), "k_proj").workload;
  };
  CHECK(keys_of("falcon", R"("num_kv_heads": 4)") == gemm(512, 2, 8));
  CHECK(keys_of("falcon", R"("multi_query": false)") == gemm(512, 8, 8));
  CHECK(keys_of("falcon", R"("new_decoder_architecture": true, "num_kv_heads": 2)") == gemm(512, 4, 8));
  CHECK(keys_of("chatglm", R"("multi_query_attention": true, "multi_query_group_num": 2, "kv_channels": 3,
      "ffn_hidden_size": 5, "padded_vocab_size": 7)") == gemm(512, 6, 8));
  CHECK(named(read_config(config("qwen")), "mlp_up").workload == gemm(512, 8, 8));
  CHECK(named(read_config(R"({"model_type": "mpt", "expansion_ratio": 2})"), "mlp_up").workload ==
        gemm(512, 4096, 2048));
  CHECK(config_refusal("{\"model_type\": \"mpt\", \"attn_config\": {\n\"attn_type\": \"multiquery_attention\"}}") ==
        "config_unknown_key at model.json:2");
}

TEST_CASE("an encoder runs in prefill, before the decoder's first token, and is only attended to in decode") {
  const std::string t5 = R"({"model_type": "t5", "d_model": 8, "d_kv": 3, "d_ff": 16, "num_layers": 4, "num_heads": 2,
      "num_decoder_layers": 2, "vocab_size": 10, "feed_forward_proj": "gated-gelu")";
  const ImportResult prefill = read_config(t5 + "}", {.tokens = 5});
  CHECK(named(prefill, "encoder_mlp_gate") == Layer{"encoder_mlp_gate", gemm(5, 16, 8), 4});
  CHECK(named(prefill, "encoder_context").reads == Named<std::string>{{"input", "encoder_scores"}});
  CHECK(named(prefill, "cross_k_proj") == Layer{"cross_k_proj", gemm(5, 6, 8), 2});
  CHECK(named(prefill, "q_proj").workload == gemm(1, 6, 8));
  CHECK(prefill.warnings.empty());
  const ImportResult decode = read_config(t5 + "}", {.tokens = 5, .phase = Phase::decode});
  CHECK(named(decode, "encoder_q_proj").count + named(decode, "cross_k_proj").count == 0);
  CHECK(named(decode, "cross_scores").workload == named(decode, "scores").workload);

  const ImportResult encoder = read_config(t5 + R"(, "architectures": ["T5EncoderModel"]})", {.tokens = 5});
  CHECK(encoder.network.layers().size() == 9);
  CHECK(encoder.uses == PassUse{true, true, false});
  const ImportResult judge = read_config(t5 + R"(, "architectures": ["T5ForSequenceClassification"]})", {.tokens = 5});
  CHECK(named(judge, "q_proj").workload == gemm(5, 6, 8));
  CHECK(named(judge, "head").workload == gemm(1, 2, 8));

  const ImportResult whisper = read_config(R"({"model_type": "whisper"})");
  CHECK(named(whisper, "encoder_conv2").reads == Named<std::string>{{"input", "encoder_conv1"}});
  CHECK(whisper.uses == PassUse{true, false, true});
}

TEST_CASE("whatever of a model is left out is said") {
  const std::string text = config("mistral", R"("sliding_window": 64, "num_key_value_heads": 4,)");
  const ImportResult result =
      read_config(R"({"vision_config": {}, "quantization_config": {}, "text_config": )" + text + "}");
  CHECK(result.network == read_config(text).network);
  CHECK(codes(result.warnings) == "config_text_only, config_part_left_out");
  const ImportResult speech = read_config(R"({"encoder_config": {"num_layers": 16}, "text_config": )" + text + "}");
  REQUIRE(codes(speech.warnings) == "config_text_only, config_part_left_out");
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
  CHECK(config_refusal(R"({"model_type": "llama", "num_hidden_layers": 1001})") == "config_not_a_size at model.json:1");
  CHECK(config_refusal(R"({"model_type": "internlm2"})") == "config_key_missing at model.json:1");
  CHECK(config_refusal(R"({"model_type": "new_vl", "text_config": {}})") == "config_unknown_type at model.json:1");
  CHECK(config_refusal("{}") == "config_no_type at model.json:1");
}

TEST_CASE("a model of unknown blocks is refused by name, and not sent to another type") {
  for (const std::string type : {"deepseek_v4", "jamba", "mamba2", "nemotron_h", "qwen3_5_text"}) {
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

TEST_CASE("each family's default model has the MACs that PyTorch counts in a pass through transformers' own") {
  struct Counted {
    std::string type;
    double prefill;  // of 2 × 16 tokens
    double decode;   // of 2 tokens that attend to 16,384; transformers has no low-rank form of it
  };
  for (const auto& [type, prefill, decode] : std::vector<Counted>{
           {"apertus", 190'186'520'576, 21'474'836'480},
           {"arcee", 123'728'035'840, 13'250'068'480},
           {"bart", 6'105'827'328, 2'065'876'992},
           {"codegen", 180'918'943'744, 19'203'358'720},
           {"cohere2", 1'056'796'835'840, 79'356'231'680},
           {"deepseek_v32", 1'172'972'142'592, 0},
           {"ernie4_5", 8'403'288'064, 3'137'339'392},
           {"exaone4", 275'850'985'472, 21'776'826'368},
           {"falcon", 212'770'291'712, 23'372'300'288},
           {"gemma2", 66'011'004'928, 7'409'238'016},
           {"gemma3_text", 66'039'611'392, 6'531'874'816},
           {"gemma4_text", 79'987'474'432, 7'574'126'592},
           {"glm4_moe_lite", 105'268'641'792, 0},
           {"glm_moe_dsa", 1'279'548'162'048, 0},
           {"gpt_oss", 146'972'196'864, 15'131'787'264},
           {"helium", 61'964'943'360, 8'125'808'640},
           {"llama4_text", 485'630'279'680, 42'342'154'240},
           {"m2m_100", 6'265'257'984, 2'225'307'648},
           {"marian", 6'121'875'456, 2'081'925'120},
           {"mimo_v2_flash", 456'013'119'488, 35'885'416'448},
           {"minicpm3", 124'914'114'560, 0},
           {"minimax_m2", 315'235'762'176, 45'794'721'792},
           {"ministral3", 238'513'291'264, 25'031'606'272},
           {"mistral", 223'734'661'120, 16'368'271'360},
           {"mistral4", 179'096'780'800, 0},
           {"mpt", 38'911'344'640, 5'843'451'904},
           {"mt5", 1'008'152'576, 702'808'064},
           {"olmo3", 207'778'480'128, 17'122'197'504},
           {"seed_oss", 886'705'225'728, 99'518'251'008},
           {"t5", 784'936'960, 479'592'448},
           {"whisper", 40'542'241'536, 166'226'688},
       }) {
    CAPTURE(type);
    const std::string text = R"({"model_type": ")" + type + "\"}";
    CHECK(read_config(text, {2, 16}).network.macs() == prefill);
    if (decode > 0) CHECK(read_config(text, {2, 16384, Phase::decode}).network.macs() == decode);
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
        32, 3'284'140'032, "config_default");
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
