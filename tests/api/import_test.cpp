#include "api/import.hpp"

#include <doctest/doctest.h>

#include "api/file_codec.hpp"
#include "api/file_tasks.hpp"
#include "api/run.hpp"
#include "model/built_in_networks.hpp"
#include "support/messages.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

constexpr const char* topology = "Layer,M,N,K\nfc,2,3,4\n";
constexpr const char* base = "ignored: &base\n  shape: gemm_ABZ\n  instance: {M: 2, N: 1}\n";
constexpr const char* layer_file = "{{include_text('../base.yaml')}}\nproblem:\n  <<<: *base\n  instance: {K: 3}\n";

// Four blocks of width 8, with these further fields.
std::string config(const std::string& type, const std::string& more = "") {
  return "{\n\"model_type\": \"" + type + "\",\n" + more +
         R"("hidden_size": 8, "num_hidden_layers": 4, "num_attention_heads": 4, "intermediate_size": 16, "vocab_size": 10})";
}

ImportResult read(const std::string& text, const Pass& pass = {}) {
  return import_network({{{"model.json", text}}, pass});
}

Layer named(const ImportResult& result, const std::string& name) {
  const std::vector<Layer>& layers = result.network.layers();
  const auto found = std::ranges::find(layers, name, &Layer::name);
  return found == layers.end() ? Layer{.count = 0} : *found;
}

std::string import_refusal(const std::string& text) {
  return located(error_of([&] { read(text); }));
}

TEST_CASE("the text tells a file's kind, whatever its name") {
  CHECK(read(topology).format == FileFormat::scalesim);
  CHECK(read("\xEF\xBB\xBF\n" + config("llama")).format == FileFormat::huggingface);
  CHECK(read("# 1, 2, 3, 4\nproblem: {shape: gemm_ABZ, M: 2, N: 1, K: 1}").format == FileFormat::timeloop);
  CHECK(read("Problem: tiny\nLayer,M,N,K\nq: &k,2,3,4").format == FileFormat::scalesim);
  CHECK(import_refusal("Dear reader, hello").starts_with("import_unknown"));
  CHECK(import_refusal(" \n").starts_with("import_empty"));
  CHECK(import_refusal("caf\xE9,1,2,3").starts_with("import_not_text"));
  CHECK(import_refusal(std::string(max_file_bytes + 1, ' ')).starts_with("import_too_large"));
}

TEST_CASE("several files join into one network, and a base file adds no layer") {
  const ImportResult result =
      import_network({{{"a.yaml", layer_file}, {"base.yaml", base}, {"", topology}, {"b.yaml", layer_file}}});
  CHECK(name_list(result.network.layers()) == "a, fc, b");
  CHECK(result.network.macs() == 6 + 24 + 6);
  const ImportResult pasted = import_network({{{"", layer_file}, {"", base}}});
  CHECK(pasted.network.macs() == 6);
  CHECK(codes(pasted.warnings) == "timeloop_base_assumed");
  CHECK(import_refusal(layer_file).starts_with("timeloop_base_missing"));
  CHECK(import_refusal(base).starts_with("timeloop_base_alone"));
}

TEST_CASE("a config.json gives the layers of the built-in network that it describes") {
  const Pass decode{.batch = 4, .tokens = 100, .phase = Phase::decode};
  const ImportResult gpt2 = read(
      R"({"model_type": "gpt2", "n_embd": 768, "n_head": 12, "n_layer": 12, "n_inner": null, "vocab_size": 50257})",
      decode);
  CHECK(gpt2.network.layers() == built_in_network("gpt-2", decode).layers());
  CHECK(gpt2.uses == PassUse{true, true, true});
  CHECK(gpt2.warnings.empty());
}

TEST_CASE("the model type settles the MLP, the head and the width of a head") {
  const ImportResult llama = read(config("llama", R"("num_key_value_heads": 2, "head_dim": 5,)"), {.tokens = 3});
  CHECK(named(llama, "k_proj") == Layer{"k_proj", gemm(3, 10, 8), 4});
  CHECK(named(llama, "mlp_gate").count == 4);
  CHECK(named(llama, "head").workload == gemm(1, 10, 8));
  CHECK(named(read(config("phi")), "mlp_gate").count == 0);
  CHECK(named(read(config("gpt_bigcode")), "k_proj").workload == gemm(512, 2, 8));
  const ImportResult gemma = read(config("gemma"));
  CHECK(named(gemma, "q_proj").workload == gemm(512, Count{4} * 256, 8));
  CHECK(codes(gemma.warnings) == "config_default");
  const ImportResult bert = read(config("bert"));
  CHECK(named(bert, "head").count == 0);
  CHECK(codes(bert.warnings) == "config_no_head");
}

TEST_CASE("a size that a file leaves out is its model type's default") {
  const std::string sizes = R"("hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 16,
      "intermediate_size": 8, "vocab_size": 10})";
  CHECK(named(read(R"({"model_type": "mistral", )" + sizes), "k_proj").workload == gemm(512, Count{8} * 4, 64));
  CHECK(named(read(R"({"model_type": "llama", )" + sizes), "k_proj").workload == gemm(512, 64, 64));
  const ImportResult nested = read(R"({"text_config": {"model_type": "gemma2"}})");
  CHECK(named(nested, "k_proj") == Layer{"k_proj", gemm(512, Count{4} * 256, 2304), 26});
}

TEST_CASE("empty lines of any kind keep their numbers") {
  CHECK(import_refusal("\n\r\n\r , ,\nLayer,M,N,K\r\n\r\n,,\n\nfc,2,x,4\n\n") == "cell_not_a_size at model.json:9");
  CHECK(read("Layer,M,N,K\n\"a\n\nb\",2,3,4\n\n").network.layers().front().name == "a\n\nb");
}

TEST_CASE("an image fixes a ViT's tokens") {
  const ImportResult vit = read(config("vit", R"("image_size": 32, "patch_size": 16, "num_channels": 3,
      "architectures": ["ViTForImageClassification"], "id2label": {"0": "cat", "1": "dog"},)"),
                                {.tokens = 99});
  CHECK(named(vit, "q_proj").workload == gemm(5, 8, 8));
  CHECK(named(vit, "head").workload == gemm(1, 2, 8));
  CHECK(codes(vit.warnings) == "pass_unused");
}

TEST_CASE("experts replace the MLP in the blocks that the file names") {
  const std::string experts = R"("num_experts_per_tok": 2, "moe_intermediate_size": 3,)";
  const ImportResult qwen = read(config("qwen2_moe", experts + R"("num_experts": 8, "decoder_sparse_step": 2,
      "mlp_only_layers": [0, 1], "shared_expert_intermediate_size": 7,)"),
                                 {.tokens = 1});
  CHECK(named(qwen, "mlp_up").count == 3);
  CHECK(named(qwen, "expert_up") == Layer{"expert_up", gemm(1, 3, 8), 2});
  CHECK(named(qwen, "shared_expert_up").workload == gemm(1, 7, 8));
  const ImportResult deepseek = read(config("deepseek_v3", experts + R"("n_routed_experts": 8, "n_shared_experts": 2,
      "first_k_dense_replace": 1, "kv_lora_rank": 6, "q_lora_rank": null, "qk_nope_head_dim": 4, "qk_rope_head_dim": 1,
      "v_head_dim": 3,)"),
                                     {.tokens = 1});
  CHECK(named(deepseek, "shared_expert_up") == Layer{"shared_expert_up", gemm(1, 6, 8), 3});
  CHECK(named(deepseek, "q_proj").workload == gemm(1, Count{4} * 5, 8));
  CHECK(named(deepseek, "kv_up").workload == gemm(1, Count{4} * 7, 6));
}

TEST_CASE("whatever of a model is left out is said") {
  const std::string text = config("mistral", R"("sliding_window": 64, "num_key_value_heads": 4,)");
  const ImportResult result = read(R"({"vision_config": {}, "quantization_config": {}, "text_config": )" + text + "}");
  CHECK(result.network == read(text).network);
  CHECK(codes(result.warnings) == "config_part_left_out, config_quantized, config_window");
}

TEST_CASE("a config.json that cannot be read names the line and the cause") {
  CHECK(import_refusal(config("mamba")) == "config_unknown_type at model.json:2");
  CHECK(import_refusal(config("llama", "\"other\": {\"head_dim\": 1},\n\"head_dim\": 2.5,")) ==
        "config_not_a_size at model.json:4");
  CHECK(import_refusal(config("llama", R"("num_key_value_heads": 3,)")) == "config_not_a_divisor at model.json:3");
  CHECK(import_refusal(config("llama", "oops")) == "config_broken at model.json:3");
  CHECK(import_refusal(R"({"model_type": "llama"})") == "config_key_missing at model.json:1");
  CHECK(import_refusal("\n```json\n" + config("mamba") + "\n```\n") == "config_unknown_type at model.json:4");
  CHECK(import_refusal("// mine\n" + config("llama")) == "config_broken at model.json:1");
  CHECK(import_refusal(config("llama", R"("vocab_size": 3,)")).starts_with("config_key_repeated at model.json"));
  CHECK(read(config("llama", R"("sliding_window": false,)")).warnings.empty());
  CHECK(import_refusal("{}") == "config_no_type at model.json:1");
}

TEST_CASE("the tasks import and export give what the functions give") {
  const ImportRequest import{{{"model.json", config("bert")}}, {.batch = 2, .tokens = 7}};
  CHECK(read_result(run(file_tasks(), encode(import).text()), import) == import_network(import));
  ExportRequest request{"fc", gemm(3, 1, 1), arch_preset("lecture")};
  CHECK(read_result(run(all_tasks(), encode(request).text()), request) == export_timeloop(request));
  request.mapping = parse_mapping("DRAM: M4", request.workload, request.arch);
  CHECK(read_result(run(all_tasks(), encode(request).text()), request) == export_timeloop(request));
  const ImportRequest none;
  CHECK(error_of([&] { read_result(run(file_tasks(), encode(none).text()), none); }).code == "no_layers");
}

}  // namespace
}  // namespace loopnest
