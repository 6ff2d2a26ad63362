#include "formats/huggingface/model_families.hpp"

#include <array>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline formats {
namespace {

constexpr WindowDefaults sliding(Count size = 0) { return {.key = "sliding_window", .size = size}; }

// The last block of each period sees all tokens.
constexpr WindowDefaults periodic(Count size, Count period, std::string_view list_key = {}) {
  return {.key = "sliding_window",
          .size = size,
          .rule = WindowRule::but_last_of_period,
          .number = period,
          .list_key = list_key};
}

constexpr WindowDefaults switched(WindowRule rule, Count block = 0) {
  return {"sliding_window", 4096, rule, block, "max_window_layers", {}, true};
}

constexpr WindowDefaults qwen_window = switched(WindowRule::from_block, 28);
constexpr WindowDefaults neo_window{"window_size", 256, WindowRule::but_first_of_period, 2, {}, "attention_layers"};
constexpr WindowDefaults llama4_window{.key = "attention_chunk_size",
                                       .size = 8192,
                                       .rule = WindowRule::but_last_of_period,
                                       .number = 4,
                                       .number_key = "no_rope_layer_interval",
                                       .list_key = "no_rope_layers",
                                       .locality = Locality::chunked};
constexpr WindowDefaults modernbert_window{.key = "local_attention",
                                           .size = 128,
                                           .rule = WindowRule::but_first_of_period,
                                           .number = 3,
                                           .number_key = "global_attn_every_n_layers",
                                           .locality = Locality::centred};

constexpr AttentionDefaults grouped_heads(Count kv_heads = 0, Count head_dim = 0, WindowDefaults window = {},
                                          LocalStyle local = LocalStyle::alike) {
  return {true, true, kv_heads, head_dim, window, local};
}

constexpr AttentionDefaults low_rank(LatentDefaults latent) { return {.latent = latent}; }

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

constexpr ModelFamily keyed(ModelFamily family, ModelKeys keys) {
  family.keys = keys;
  return family;
}

constexpr ModelFamily ignoring(ModelFamily family, std::string_view idle_keys) {
  family.idle_keys = idle_keys;
  return family;
}

constexpr ModelFamily like_deepseek_v3(std::string_view type, Count index_heads = 0) {
  return gated(type, {7168, 61, 128, 18432, 129280}, low_rank({1536, 512, 128, 64, 128, index_heads}),
               {ExpertStyle::deepseek, 256, 8, 2048, 1, 3});
}

constexpr ModelFamily like_t5(std::string_view type, bool gated, ModelDefaults defaults) {
  return {.type = type,
          .role = ModelRole::text_to_text,
          .gated = gated,
          .defaults = defaults,
          .keys = {.hidden = "d_model",
                   .blocks = "num_layers",
                   .heads = "num_heads",
                   .mlp_width = "d_ff",
                   .head_dim = "d_kv",
                   .gating = "feed_forward_proj",
                   .decoder_blocks = "num_decoder_layers"},
          .attention = {.sized_heads = true, .head_dim = 64}};
}

constexpr ModelFamily like_bart(std::string_view type, ModelDefaults defaults,
                                ModelRole role = ModelRole::text_to_text) {
  return {.type = type,
          .role = role,
          .defaults = defaults,
          .keys = {.hidden = "d_model",
                   .blocks = "encoder_layers",
                   .heads = "encoder_attention_heads",
                   .mlp_width = "encoder_ffn_dim",
                   .decoder_blocks = "decoder_layers",
                   .decoder_heads = "decoder_attention_heads",
                   .decoder_mlp_width = "decoder_ffn_dim"},
          .idle_keys = "median_filter_width normalize_embedding use_weighted_layer_sum"};
}

constexpr ModelKeys gpt2_keys{"n_embd", "n_layer", "n_head", "n_inner"};

// Types that are alike share a row, with spaces between their names.
constexpr auto families = std::to_array<ModelFamily>({
    gated("llama granite", {4096, 32, 32, 11008, 32000}),
    gated("cohere", {8192, 40, 64, 22528, 256000}),
    gated("cohere2", {8192, 40, 64, 22528, 256000}, grouped_heads(0, 0, periodic(4096, 4))),
    gated("ernie4_5", {1024, 18, 16, 3072, 103424}, grouped_heads(2, 128)),
    gated("exaone4", {4096, 32, 32, 16384, 102400}, grouped_heads(32, 0, periodic(4096, 4))),
    gated("gemma", {3072, 28, 16, 24576, 256000}, grouped_heads(16, 256)),
    gated("gemma2", {2304, 26, 8, 9216, 256000}, grouped_heads(4, 256, periodic(4096, 2))),
    gated("gemma3_text", {2304, 26, 8, 9216, 262208}, grouped_heads(4, 256, periodic(4096, 6))),
    gated("glm glm4", {4096, 40, 32, 13696, 151552}, grouped_heads(2, 128)),
    gated("helium", {2560, 24, 20, 7040, 48000}, grouped_heads(20, 128)),
    ignoring(gated("minicpm3", {2560, 62, 40, 6400, 73448}, low_rank({768, 256, 64, 32})), "dim_model_base"),
    gated("ministral mistral", {4096, 32, 32, 14336, 32000}, grouped_heads(8, 0, sliding(4096))),
    gated("ministral3", {4096, 34, 32, 14336, 131072}, grouped_heads(8, 128, sliding())),
    gated("olmo olmo2", {4096, 32, 32, 11008, 50304}),
    gated("olmo3", {4096, 32, 32, 11008, 50304}, grouped_heads(0, 0, periodic(4096, 4))),
    gated("phi3", {3072, 32, 32, 8192, 32064}, grouped_heads(0, 0, sliding())),
    gated("qwen2", {4096, 32, 32, 22016, 151936}, grouped_heads(32, 0, qwen_window)),
    gated("qwen2_vl qwen2_vl_text qwen2_5_vl qwen2_5_vl_text", {8192, 80, 64, 29568, 152064},
          {.grouped = true, .kv_heads = 8, .window = switched(WindowRule::from_block, 80)}),
    gated("qwen3", {4096, 32, 32, 22016, 151936}, grouped_heads(32, 128, qwen_window)),
    gated("qwen3_vl_text", {4096, 32, 32, 22016, 151936}, grouped_heads(32, 128)),
    gated("seed_oss", {4096, 64, 80, 27648, 155136}, grouped_heads(8, 128)),
    gated("smollm3", {2048, 36, 16, 11008, 128256},
          grouped_heads(4, 0, {.key = "sliding_window", .rule = WindowRule::listed, .switched = true})),
    gated("stablelm", {2560, 32, 32, 6912, 50304}, {.grouped = true, .kv_heads = 32}),

    gated("deepseek_v2", {4096, 32, 32, 11008, 102400}, low_rank({1536, 512, 128, 64, 128}),
          {ExpertStyle::deepseek, 64, 0, 1407, 2, 0}),
    like_deepseek_v3("deepseek_v3 kimi_k2"),
    like_deepseek_v3("deepseek_v32", 64),
    ignoring(gated("gemma4_text", {2304, 30, 8, 9216, 262144},
                   grouped_heads(4, 256, periodic(512, 6), LocalStyle::gemma4), {ExpertStyle::gemma4}),
             "vocab_size_per_layer_input"),
    gated("glm4_moe", {4096, 46, 96, 10944, 151552}, grouped_heads(8), {ExpertStyle::deepseek, 128, 8, 1408, 1, 1}),
    gated("glm4_moe_lite", {2048, 47, 20, 10240, 154880}, low_rank({768, 512, 192, 64, 256}),
          {ExpertStyle::deepseek, 64, 4, 1536, 1, 1}),
    gated("glm_moe_dsa", {6144, 78, 64, 12288, 154880}, low_rank({2048, 512, 192, 64, 256, 32}),
          {ExpertStyle::deepseek, 256, 8, 2048, 1, 3}),
    gated("gpt_oss", {2880, 36, 64, 2880, 201088}, grouped_heads(8, 64, periodic(128, 2)),
          {ExpertStyle::mixtral, 128, 4}),
    gated("granitemoe", {4096, 32, 32, 11008, 32000}, grouped_heads(), {ExpertStyle::mixtral, 8, 2}),
    keyed(gated("llama4_text", {5120, 48, 40, 16384, 202048}, grouped_heads(8, 128, llama4_window),
                {ExpertStyle::llama4, 16, 1, 8192}),
          {.mlp_width = "intermediate_size_mlp"}),
    gated("mimo_v2_flash", {4096, 48, 64, 16384, 152576},
          grouped_heads(4, 192, periodic(128, 6, "hybrid_layer_pattern"), LocalStyle::mimo),
          {ExpertStyle::deepseek, 256, 8, 2048, 0, 1}),
    ignoring(gated("minimax_m2", {3072, 62, 48, 1536, 200064}, grouped_heads(8, 128), {ExpertStyle::mixtral, 256, 8}),
             "mlp_intermediate_size mtp_transformer_layers"),
    gated("mistral4", {4096, 36, 32, 12288, 131072}, low_rank({1024, 256, 64, 64, 128}),
          {ExpertStyle::deepseek, 128, 4, 2048, 1, 0}),
    gated("mixtral", {4096, 32, 32, 14336, 32000}, grouped_heads(8, 0, sliding()), {ExpertStyle::mixtral, 8, 2}),
    gated("olmoe", {2048, 16, 16, 2048, 50304}, grouped_heads(), {ExpertStyle::mixtral, 64, 8}),
    gated("phimoe", {4096, 32, 32, 6400, 32064}, grouped_heads(8, 0, sliding()), {ExpertStyle::mixtral, 16, 2}),
    gated("qwen2_moe", {2048, 24, 16, 5632, 151936}, grouped_heads(16, 0, switched(WindowRule::listed)),
          {ExpertStyle::qwen, 60, 4, 1408, 5632}),
    gated("qwen3_moe", {2048, 24, 32, 6144, 151936}, grouped_heads(4, 0, switched(WindowRule::all)),
          {ExpertStyle::qwen, 128, 8, 768}),
    gated("qwen3_vl_moe_text", {2048, 24, 16, 5632, 151936}, grouped_heads(16), {ExpertStyle::qwen, 60, 4, 1408}),

    plain("apertus", {4096, 32, 32, 14336, 131072}, grouped_heads()),
    plain("arcee", {2560, 32, 32, 18432, 32000}, grouped_heads()),
    plain("bloom", {64, 2, 8, 0, 250880}, {}, {"n_embed", "n_layer", "n_head", ""}),
    plain("codegen gptj", {4096, 28, 16, 0, 50400}, {}, gpt2_keys),
    plain("falcon", {4544, 32, 71, 0, 65024}, {.grouped = true, .multi_query = true},
          {.hidden = "n_embed",
           .mlp_width = "ffn_hidden_size",
           .kv_heads = "num_kv_heads",
           .grouping = "new_decoder_architecture"}),
    plain("gpt2", {768, 12, 12, 0, 50257}, {}, gpt2_keys),
    plain("gpt_bigcode", {768, 12, 12, 0, 50257}, {.multi_query = true}, gpt2_keys),
    plain("gpt_neo", {2048, 24, 16, 0, 50257}, {.window = neo_window}, {.blocks = "num_layers", .heads = "num_heads"}),
    plain("gpt_neox", {6144, 44, 64, 24576, 50432}),
    ignoring(plain("mpt", {2048, 24, 16, 0, 50368}, {},
                   {.hidden = "d_model", .blocks = "n_layers", .heads = "n_heads", .mlp_ratio = "expansion_ratio"}),
             "embedding_fraction"),
    plain("nemotron", {6144, 32, 48, 24576, 256000}, grouped_heads()),
    plain("opt", {768, 12, 12, 3072, 50272}, {}, {.mlp_width = "ffn_dim"}),
    plain("phi", {2048, 24, 32, 8192, 51200}, grouped_heads()),
    plain("starcoder2", {3072, 30, 24, 12288, 49152}, grouped_heads(2, 0, sliding())),

    // These bring their own code, so transformers has no defaults for them.
    gated("baichuan internlm", {}, {}),
    keyed(gated("chatglm", {}), {.blocks = "num_layers",
                                 .mlp_width = "ffn_hidden_size",
                                 .vocabulary = "padded_vocab_size",
                                 .kv_heads = "multi_query_group_num",
                                 .head_dim = "kv_channels",
                                 .grouping = "multi_query_attention"}),
    gated("deepseek", {}, grouped_heads(), {ExpertStyle::deepseek}),
    gated("internlm2 orion", {}),
    gated("mimo", {}, grouped_heads(0, 0, qwen_window)),
    ignoring(gated("minicpm", {}, grouped_heads(), {ExpertStyle::mixtral}), "dim_model_base"),
    ignoring(plain("phi-msft", {}, {}, gpt2_keys), "fused_dense"),
    ignoring(gated("phi3_v", {}, grouped_heads(0, 0, sliding())), "embd_layer"),
    keyed(gated("qwen", {}, {.sized_heads = true}), {.head_dim = "kv_channels", .gate_in_width = true}),

    encoder("bert camembert xlm-roberta", {768, 12, 12, 3072, 30522}),
    encoder("distilbert", {768, 6, 12, 3072, 30522}, {"dim", "n_layers", "n_heads", "hidden_dim"}),
    encoder("electra", {256, 12, 4, 1024, 30522}),
    encoder("roberta", {768, 12, 12, 3072, 50265}),
    {.type = "modernbert",
     .role = ModelRole::encoder,
     .gated = true,
     .defaults = {768, 22, 12, 1152, 50368},
     .attention = {.window = modernbert_window}},
    {.type = "vit", .role = ModelRole::vision, .defaults = {768, 12, 12, 3072}, .attention = {.sized_heads = true}},

    like_t5("t5", false, {512, 6, 8, 2048, 32128}),
    like_t5("mt5 umt5", true, {512, 8, 6, 1024, 250112}),
    like_bart("bart mbart pegasus", {1024, 12, 16, 4096, 50265}),
    like_bart("m2m_100", {1024, 12, 16, 4096, 128112}),
    like_bart("marian", {1024, 12, 16, 4096, 58101}),
    like_bart("whisper", {384, 4, 6, 1536, 51865}, ModelRole::speech_to_text),
});

using OuterAndText = std::pair<std::string_view, std::string_view>;

constexpr auto text_types = std::to_array<OuterAndText>({
    {"gemma3", "gemma3_text"},
    {"gemma4", "gemma4_text"},
    {"llama4", "llama4_text"},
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

std::optional<ModelFamily> model_family(std::string_view type) {
  for (ModelFamily family : families) {
    for (const std::string_view name : split(family.type, ' ')) {
      family.type = name;
      if (name == type) return family;
    }
  }
  return std::nullopt;
}

std::string_view text_model_type(std::string_view outer_type) {
  const OuterAndText* found = item_with(text_types, outer_type, &OuterAndText::first);
  return found != nullptr ? found->second : outer_type;
}

}  // namespace loopnest::inline formats
