#include "formats/huggingface/model_families.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace loopnest::inline formats {
namespace {

constexpr AttentionDefaults grouped_heads(Count kv_heads = 0, Count head_dim = 0, Count window = 0) {
  return {.grouped = true, .sized_heads = true, .kv_heads = kv_heads, .head_dim = head_dim, .window = window};
}

constexpr ModelFamily gated(std::string_view type, ModelDefaults defaults,
                            AttentionDefaults attention = grouped_heads(), ExpertDefaults experts = {}) {
  return {.type = type, .gated = true, .defaults = defaults, .attention = attention, .experts = experts};
}

constexpr ModelFamily plain(std::string_view type, ModelDefaults defaults, AttentionDefaults attention = {},
                            ModelKeys keys = {}) {
  return {.type = type, .defaults = defaults, .keys = keys, .attention = attention};
}

constexpr ModelFamily encoder(std::string_view type, ModelDefaults defaults, ModelKeys keys = {}) {
  return {.type = type, .role = ModelRole::encoder, .defaults = defaults, .keys = keys};
}

constexpr ModelFamily like_deepseek_v3(std::string_view type) {
  return gated(type, {7168, 61, 128, 18432, 129280}, {.latent = true}, {ExpertStyle::deepseek, 256, 8, 2048, 1, 3});
}

constexpr ModelFamily like_qwen2_vl(std::string_view type) {
  return gated(type, {8192, 80, 64, 29568, 152064}, {.grouped = true, .kv_heads = 8});
}

constexpr ModelKeys gpt2_keys{"n_embd", "n_layer", "n_head", "n_inner"};

constexpr auto families = std::to_array<ModelFamily>({
    gated("llama", {4096, 32, 32, 11008, 32000}),
    gated("cohere", {8192, 40, 64, 22528, 256000}),
    gated("cohere2", {8192, 40, 64, 22528, 256000}, grouped_heads(0, 0, 4096)),
    gated("gemma", {3072, 28, 16, 24576, 256000}, grouped_heads(16, 256)),
    gated("gemma2", {2304, 26, 8, 9216, 256000}, grouped_heads(4, 256, 4096)),
    gated("gemma3_text", {2304, 26, 8, 9216, 262208}, grouped_heads(4, 256, 4096)),
    gated("glm", {4096, 40, 32, 13696, 151552}, grouped_heads(2, 128)),
    gated("glm4", {4096, 40, 32, 13696, 151552}, grouped_heads(2, 128)),
    gated("granite", {4096, 32, 32, 11008, 32000}),
    gated("ministral", {4096, 32, 32, 14336, 32000}, grouped_heads(8, 0, 4096)),
    gated("mistral", {4096, 32, 32, 14336, 32000}, grouped_heads(8, 0, 4096)),
    gated("olmo", {4096, 32, 32, 11008, 50304}),
    gated("olmo2", {4096, 32, 32, 11008, 50304}),
    gated("olmo3", {4096, 32, 32, 11008, 50304}, grouped_heads(0, 0, 4096)),
    gated("phi3", {3072, 32, 32, 8192, 32064}),
    gated("qwen2", {4096, 32, 32, 22016, 151936}, grouped_heads(32)),
    like_qwen2_vl("qwen2_vl"),
    like_qwen2_vl("qwen2_vl_text"),
    like_qwen2_vl("qwen2_5_vl"),
    like_qwen2_vl("qwen2_5_vl_text"),
    gated("qwen3", {4096, 32, 32, 22016, 151936}, grouped_heads(32, 128)),
    gated("qwen3_vl_text", {4096, 32, 32, 22016, 151936}, grouped_heads(32, 128)),
    gated("smollm3", {2048, 36, 16, 11008, 128256}, grouped_heads(4)),
    gated("stablelm", {2560, 32, 32, 6912, 50304}, {.grouped = true, .kv_heads = 32}),

    gated("deepseek_v2", {4096, 32, 32, 11008, 102400}, {.latent = true}, {ExpertStyle::deepseek, 64, 0, 1407, 2, 0}),
    like_deepseek_v3("deepseek_v3"),
    like_deepseek_v3("kimi_k2"),
    gated("glm4_moe", {4096, 46, 96, 10944, 151552}, grouped_heads(8), {ExpertStyle::deepseek, 128, 8, 1408, 1, 1}),
    gated("gpt_oss", {2880, 36, 64, 2880, 201088}, grouped_heads(8, 64, 128), {ExpertStyle::mixtral, 128, 4}),
    gated("granitemoe", {4096, 32, 32, 11008, 32000}, grouped_heads(), {ExpertStyle::mixtral, 8, 2}),
    gated("mixtral", {4096, 32, 32, 14336, 32000}, grouped_heads(8), {ExpertStyle::mixtral, 8, 2}),
    gated("olmoe", {2048, 16, 16, 2048, 50304}, grouped_heads(), {ExpertStyle::mixtral, 64, 8}),
    gated("phimoe", {4096, 32, 32, 6400, 32064}, grouped_heads(8), {ExpertStyle::mixtral, 16, 2}),
    gated("qwen2_moe", {2048, 24, 16, 5632, 151936}, grouped_heads(16), {ExpertStyle::qwen, 60, 4, 1408, 5632}),
    gated("qwen3_moe", {2048, 24, 32, 6144, 151936}, grouped_heads(4), {ExpertStyle::qwen, 128, 8, 768}),
    gated("qwen3_vl_moe_text", {2048, 24, 16, 5632, 151936}, grouped_heads(16), {ExpertStyle::qwen, 60, 4, 1408}),

    plain("bloom", {64, 2, 8, 0, 250880}, {}, {"n_embed", "n_layer", "n_head", ""}),
    plain("gpt2", {768, 12, 12, 0, 50257}, {}, gpt2_keys),
    plain("gpt_bigcode", {768, 12, 12, 0, 50257}, {}, gpt2_keys),
    plain("gpt_neo", {2048, 24, 16, 0, 50257}, {.window = 256}, {.blocks = "num_layers", .heads = "num_heads"}),
    plain("gptj", {4096, 28, 16, 0, 50400}, {}, gpt2_keys),
    plain("gpt_neox", {6144, 44, 64, 24576, 50432}),
    plain("nemotron", {6144, 32, 48, 24576, 256000}, grouped_heads()),
    plain("opt", {768, 12, 12, 3072, 50272}, {}, {.mlp_width = "ffn_dim"}),
    plain("phi", {2048, 24, 32, 8192, 51200}, grouped_heads()),
    plain("starcoder2", {3072, 30, 24, 12288, 49152}, grouped_heads(2)),

    encoder("bert", {768, 12, 12, 3072, 30522}),
    encoder("camembert", {768, 12, 12, 3072, 30522}),
    encoder("distilbert", {768, 6, 12, 3072, 30522}, {"dim", "n_layers", "n_heads", "hidden_dim"}),
    encoder("electra", {256, 12, 4, 1024, 30522}),
    encoder("roberta", {768, 12, 12, 3072, 50265}),
    encoder("xlm-roberta", {768, 12, 12, 3072, 30522}),
    {.type = "modernbert",
     .role = ModelRole::encoder,
     .gated = true,
     .defaults = {768, 22, 12, 1152, 50368},
     .attention = {.window = 128}},
    {.type = "vit", .role = ModelRole::vision, .defaults = {768, 12, 12, 3072}, .attention = {.sized_heads = true}},
});

using OuterAndText = std::pair<std::string_view, std::string_view>;

constexpr auto text_types = std::to_array<OuterAndText>({
    {"gemma3", "gemma3_text"},
    {"llava", "llama"},
    {"llava_next", "llama"},
    {"mistral3", "mistral"},
    {"paligemma", "gemma"},
    {"qwen2_vl", "qwen2_vl_text"},
    {"qwen2_5_vl", "qwen2_5_vl_text"},
    {"qwen3_vl", "qwen3_vl_text"},
    {"qwen3_vl_moe", "qwen3_vl_moe_text"},
});

}  // namespace

const ModelFamily* model_family(std::string_view type) {
  const auto found = std::ranges::find(families, type, &ModelFamily::type);
  return found == families.end() ? nullptr : &*found;
}

std::string_view text_model_type(std::string_view outer_type) {
  const auto found = std::ranges::find(text_types, outer_type, &OuterAndText::first);
  return found == text_types.end() ? "" : found->second;
}

}  // namespace loopnest::inline formats
