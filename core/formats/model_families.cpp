#include "formats/model_families.hpp"

#include <algorithm>
#include <array>

namespace loopnest {
namespace {

constexpr ModelFamily plain(std::string_view type, ModelRole role = ModelRole::decoder) {
  return {.type = type, .role = role, .gated = false};
}

constexpr ModelFamily like_gpt2(std::string_view type) { return {.type = type, .gated = false, .wide_mlp = true}; }

constexpr auto families = std::to_array<ModelFamily>({
    {.type = "llama", .defaults = {4096, 32, 32, 0, 11008, 32000}},
    {.type = "mistral", .defaults = {4096, 32, 32, 8, 14336, 32000}},
    {.type = "gemma", .head_dim = 256},
    {.type = "gemma2", .head_dim = 256},
    {.type = "gemma3_text", .head_dim = 256, .defaults = {2304, 26, 8, 4, 9216, 262208}},
    {.type = "qwen3", .head_dim = 128},
    {.type = "qwen3_vl_text", .head_dim = 128},
    {.type = "gpt_oss", .head_dim = 64},
    {.type = "glm", .head_dim = 128},
    {.type = "glm4", .head_dim = 128},
    {"cohere"},
    {"cohere2"},
    {"deepseek_v2"},
    {"deepseek_v3"},
    {"glm4_moe"},
    {"granite"},
    {"granitemoe"},
    {"kimi_k2"},
    {"ministral"},
    {"mixtral"},
    {"olmo"},
    {"olmo2"},
    {"olmo3"},
    {"olmoe"},
    {"phi3"},
    {"phimoe"},
    {"qwen2"},
    {"qwen2_moe"},
    {"qwen2_vl"},
    {"qwen2_vl_text"},
    {"qwen2_5_vl"},
    {"qwen2_5_vl_text"},
    {"qwen3_moe"},
    {"qwen3_vl_moe_text"},
    {"smollm3"},
    {"stablelm"},
    like_gpt2("bloom"),
    like_gpt2("gpt2"),
    like_gpt2("gpt_bigcode"),
    like_gpt2("gpt_neo"),
    like_gpt2("gptj"),
    plain("gpt_neox"),
    plain("nemotron"),
    plain("opt"),
    plain("phi"),
    plain("starcoder2"),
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
