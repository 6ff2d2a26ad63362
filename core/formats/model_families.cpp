#include "formats/model_families.hpp"

#include <algorithm>
#include <array>

namespace loopnest {
namespace {

constexpr ModelFamily gated(std::string_view type, ModelDefaults defaults, Count head_dim = 0) {
  return {.type = type, .head_dim = head_dim, .defaults = defaults};
}

// Its other sizes must be given: a file that leaves them out may leave out its experts too.
constexpr ModelFamily with_experts(std::string_view type, Count kv_heads = 0, Count head_dim = 0) {
  return gated(type, {.kv_heads = kv_heads}, head_dim);
}

constexpr ModelFamily plain(std::string_view type, ModelRole role = ModelRole::decoder) {
  return {.type = type, .role = role, .gated = false};
}

constexpr ModelFamily like_gpt2(std::string_view type) { return {.type = type, .gated = false, .wide_mlp = true}; }

constexpr auto families = std::to_array<ModelFamily>({
    gated("llama", {4096, 32, 32, 0, 11008, 32000}),
    gated("cohere", {8192, 40, 64, 0, 22528, 256000}),
    gated("cohere2", {8192, 40, 64, 0, 22528, 256000}),
    gated("gemma", {3072, 28, 16, 16, 24576, 256000}, 256),
    gated("gemma2", {2304, 26, 8, 4, 9216, 256000}, 256),
    gated("gemma3_text", {2304, 26, 8, 4, 9216, 262208}, 256),
    gated("glm", {4096, 40, 32, 2, 13696, 151552}, 128),
    gated("glm4", {4096, 40, 32, 2, 13696, 151552}, 128),
    gated("granite", {4096, 32, 32, 0, 11008, 32000}),
    gated("ministral", {4096, 32, 32, 8, 14336, 32000}),
    gated("mistral", {4096, 32, 32, 8, 14336, 32000}),
    gated("olmo", {4096, 32, 32, 0, 11008, 50304}),
    gated("olmo2", {4096, 32, 32, 0, 11008, 50304}),
    gated("olmo3", {4096, 32, 32, 0, 11008, 50304}),
    gated("phi3", {3072, 32, 32, 0, 8192, 32064}),
    gated("qwen2", {4096, 32, 32, 32, 22016, 151936}),
    gated("qwen2_vl", {8192, 80, 64, 8, 29568, 152064}),
    gated("qwen2_vl_text", {8192, 80, 64, 8, 29568, 152064}),
    gated("qwen2_5_vl", {8192, 80, 64, 8, 29568, 152064}),
    gated("qwen2_5_vl_text", {8192, 80, 64, 8, 29568, 152064}),
    gated("qwen3", {4096, 32, 32, 32, 22016, 151936}, 128),
    gated("qwen3_vl_text", {4096, 32, 32, 32, 22016, 151936}, 128),
    gated("smollm3", {2048, 36, 16, 4, 11008, 128256}),
    gated("stablelm", {2560, 32, 32, 32, 6912, 50304}),
    with_experts("deepseek_v2"),
    with_experts("deepseek_v3"),
    with_experts("glm4_moe", 8),
    with_experts("gpt_oss", 8, 64),
    with_experts("granitemoe"),
    with_experts("kimi_k2"),  // built as deepseek_v3
    with_experts("mixtral", 8),
    with_experts("olmoe"),
    with_experts("phimoe", 8),
    with_experts("qwen2_moe", 16),
    with_experts("qwen3_moe", 4),
    with_experts("qwen3_vl_moe_text", 16),
    like_gpt2("bloom"),
    like_gpt2("gpt2"),
    like_gpt2("gpt_bigcode"),
    like_gpt2("gpt_neo"),
    like_gpt2("gptj"),
    plain("gpt_neox"),
    plain("nemotron"),
    plain("opt"),
    plain("phi"),
    {.type = "starcoder2", .gated = false, .defaults = {.kv_heads = 2}},
    plain("bert", ModelRole::encoder),
    plain("camembert", ModelRole::encoder),
    plain("distilbert", ModelRole::encoder),
    plain("electra", ModelRole::encoder),
    plain("roberta", ModelRole::encoder),
    plain("xlm-roberta", ModelRole::encoder),
    {.type = "modernbert", .role = ModelRole::encoder},
    plain("vit", ModelRole::vision),
});

}  // namespace

const ModelFamily* model_family(std::string_view type) {
  const auto found = std::ranges::find(families, type, &ModelFamily::type);
  return found == families.end() ? nullptr : &*found;
}

}  // namespace loopnest
