#include <doctest/doctest.h>

#include "base/names.hpp"
#include "formats/model_configs.hpp"

namespace loopnest {
namespace {

std::string quantized(const std::string& settings, const std::string& type = "llama") {
  return config(type, R"("num_key_value_heads": 4, "quantization_config": {)" + settings + "},");
}

// "3 input=8 weight=8" for each layer of this name: its count and its bits.
std::string bits_of(const std::string& text, const std::string& name) {
  std::vector<std::string> kinds;
  for (const ImportResult result = read_config(text); const Layer& layer : result.network.layers()) {
    if (layer.name != name) continue;
    std::string kind = std::to_string(layer.count);
    for (const auto& [tensor, bits] : layer.workload.elements.bits) kind += " " + tensor + "=" + std::to_string(bits);
    kinds.push_back(kind);
  }
  return joined(kinds);
}

TEST_CASE("a quantization gives the blocks' matrices their bits") {
  for (const auto& [settings, bits] : std::vector<std::pair<std::string, std::string>>{
           {R"("quant_method": "gptq", "bits": 3)", "4 weight=3"},
           {R"("quant_method": "fp8")", "4 input=8 weight=8"},
           {R"("quant_method": "bitsandbytes", "load_in_4bit": true, "load_in_8bit": false)", "4 weight=4"},
           {R"("quant_method": "modelopt", "quant_algo": "NVFP4")", "4 input=4 weight=4"},
           {R"("quant_method": "gptq", "bits": 4, "modules_in_block_to_quantize": [["self_attn.q_proj"]])", "4"}}) {
    CAPTURE(settings);
    const std::string text = quantized(settings);
    CHECK(bits_of(text, "mlp_up") == bits);
    CHECK(bits_of(text, "scores") == "4");
    CHECK(bits_of(text, "head") == "1");
    CHECK(read_config(text).network.macs() == read_config(config("llama")).network.macs());
    CHECK(read_config(text).warnings.empty());
  }
  CHECK(codes(read_config(quantized(R"("bits": 4, "sparsity_config": {"format": "sparse-24"})")).warnings) ==
        "sparsity_ignored");
  const std::string outside = R"({"quantization": {"bits": 4}, "text_config": )" + config("llama") + "}";
  CHECK(bits_of(outside, "head") == "1 weight=4");
}

TEST_CASE("groups give bits to the modules that they target, and to the cache") {
  const std::string text = quantized(R"json("config_groups": {
      "a": {"targets": ["re:.*experts.*(w1|w3)$"], "weights": {"num_bits": 4}, "input_activations": null},
      "b": {"targets": ["Linear"], "weights": {"num_bits": 8}, "input_activations": {"num_bits": 6}}},
      "kv_cache_scheme": {"num_bits": 8}, "ignore": ["re:model\\.layers\\.[0-2]\\.self_attn"])json",
                                     "mixtral");
  CHECK(bits_of(text, "expert_up") == "32 weight=4");
  CHECK(bits_of(text, "expert_down") == "32 input=6 weight=8");
  CHECK(bits_of(text, "q_proj") == "3, 1 input=6 weight=8");
  CHECK(bits_of(text, "context") == "4 weight=8");
  CHECK(bits_of(text, "router") == "4");
  CHECK(bits_of(text, "head") == "1 input=6 weight=8");
}

TEST_CASE("modules that are spared in some blocks split their layers, which stay chained") {
  const auto sparing = [](const std::string& entries) {
    return quantized(R"("quant_method": "awq", "bits": 4, "modules_to_not_convert": [)" + entries + "]");
  };
  CHECK(bits_of(sparing(R"("gate", "model.layers.0.mlp.gate", "visual.layers.1.mlp")"), "mlp_gate") == "4 weight=4");
  CHECK(bits_of(sparing(R"("model.layers.*.self_attn")"), "o_proj") == "4");
  CHECK(bits_of(sparing(R"("model.language_model.layers.1*", "layers.2.", "layers.30")"), "o_proj") == "2, 2 weight=4");
  const std::string text = sparing(R"("model.layers.1.mlp.down_proj", "model.layers.4*", "model.norm")");
  CHECK(bits_of(text, "mlp_up") == "1 weight=4, 3 weight=4");
  CHECK(bits_of(text, "mlp_down") == "1, 3 weight=4");
  const ImportResult result = read_config(text);
  const std::vector<Layer>& layers = result.network.layers();
  CHECK(edges_of(layers).size() == 3);
  for (const Edge& edge : edges_of(layers)) CHECK(layers[edge.writer].count == layers[edge.reader].count);
  CHECK(result.warnings.empty());
  CHECK(codes(read_config(sparing(R"("c_attn")")).warnings) == "config_module_unknown");
}

TEST_CASE("a quantization that is not understood is refused") {
  for (const std::string settings :
       {R"("quant_method": "aqlm")", R"("bits": 4, "lm_head": false, "ignore": [3])",
        R"("bits": 4, "dynamic": {"-:.*": {}})", R"("bits": 4, "model.layers.0.mlp": {"bits": 8})",
        R"("bits": 4, "ignore": ["re:(a*)*b"])",
        R"("bits": 4, "ignore": ["re:(a|b)(a|b)(a|b)(a|b)(a|b)(a|b)(a|b)(a|b)c"])", R"("config_groups": {"a": 1})"}) {
    CAPTURE(settings);
    CHECK(config_refusal(quantized(settings)) == "config_quantization_unknown at model.json:3");
  }
}

}  // namespace
}  // namespace loopnest
