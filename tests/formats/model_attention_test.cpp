#include <doctest/doctest.h>

#include "base/names.hpp"
#include "formats/model_configs.hpp"

namespace loopnest {
namespace {

// "name count: G M N K" for the scores of a model whose 4 heads share 2 keys and values of width 2.
std::string scores_of(const std::string& type, const std::string& more, const Pass& pass) {
  std::vector<std::string> scores;
  for (const ImportResult result =
           read_config(config(type, R"("num_key_value_heads": 2, "head_dim": 2, )" + more), pass);
       const Layer& layer : result.network.layers()) {
    if (!layer.name.ends_with("scores")) continue;
    std::string text = layer.name + " " + std::to_string(layer.count) + ":";
    for (const Dimension& dim : layer.workload.dims) text += " " + std::to_string(dim.size);
    scores.push_back(text);
  }
  return joined(scores);
}

constexpr const char* window_of_8 = R"("sliding_window": 8,)";

TEST_CASE("each query meets a window of keys") {
  CHECK(scores_of("mistral", window_of_8, {.tokens = 8}) == "scores 4: 2 16 8 2");
  CHECK(scores_of("mistral", window_of_8, {.tokens = 24}) == "local_scores 4: 6 16 8 2");
  CHECK(scores_of("mistral", window_of_8, {.tokens = 27}) == "local_scores 4: 6 16 8 2, last_local_scores 4: 2 6 8 2");
  CHECK(scores_of("mistral", window_of_8, {.tokens = 27, .phase = Phase::decode}) == "local_scores 4: 2 2 8 2");
  CHECK(scores_of("gemma3_text", R"("sliding_window": 8, "use_bidirectional_attention": true,)", {.tokens = 24}) ==
        "local_scores 4: 6 16 9 2");
  CHECK(named(read_config(config("phi3", window_of_8)), "local_context").reads ==
        Named<std::string>{{"input", "local_scores"}});
}

TEST_CASE("a query of the last chunk meets only that chunk's keys") {
  const std::string chunks = R"("attention_chunk_size": 8, "no_rope_layers": [],)";
  CHECK(scores_of("llama4_text", chunks, {.tokens = 19}) ==
        "scores 1: 2 38 19 2, local_scores 3: 4 16 8 2, last_local_scores 3: 2 6 3 2");
  CHECK(scores_of("llama4_text", chunks, {.tokens = 19, .phase = Phase::decode}) ==
        "scores 1: 2 2 19 2, local_scores 3: 2 2 3 2");
}

TEST_CASE("the file's list, or else the family's rule, says which blocks are local") {
  const auto local = [](const std::string& type, const std::string& more) {
    return named(read_config(config(type, R"("num_key_value_heads": 4,)" + more)), "local_scores").count;
  };
  const std::string window = window_of_8;
  CHECK(local("llama", window) == 0);
  CHECK(local("gemma2", window) == 2);
  CHECK(local("gemma3_text", window + R"("sliding_window_pattern": 4,)") == 3);
  CHECK(local("modernbert", "") == 2);
  CHECK(local("qwen2", window + R"("max_window_layers": 1,)") == 0);
  CHECK(local("qwen2", window + R"("max_window_layers": 1, "use_sliding_window": true,)") == 3);
  CHECK(local("gpt_neo", R"("attention_layers": ["global", "global", "global", "local", "local"],)") == 1);
  for (const char* off : {"null", "false", "0", "-1"}) {
    CHECK(local("mistral", std::string(R"("sliding_window": )") + off + ",") == 0);
  }
  CHECK(config_refusal(config("olmo3", R"("layer_types": ["full_attention"],)")) ==
        "config_list_short at model.json:3");
  CHECK(config_refusal(config("olmo3", R"("layer_types": [1, 1, "linear_attention", 0],)")) ==
        "config_layer_unknown at model.json:3");
}

TEST_CASE("Gemma 4's global blocks have heads of their own, and its last blocks borrow keys") {
  const std::string common = R"("attention_k_eq_v": true, "num_kv_shared_layers": 1, "sliding_window_pattern": 2,
      "use_double_wide_mlp": true,)";
  const ImportResult given =
      read_config(config("gemma4_text", common + R"("global_head_dim": 5, "num_global_key_value_heads": 1,)"));
  CHECK(named(given, "q_proj").count == 2);
  CHECK(named(given, "k_proj").count == 1);
  CHECK(named(given, "k_proj").workload.macs() == 512 * 5 * 8);
  CHECK(named(given, "v_proj").count == 0);
  CHECK(named(given, "local_v_proj").count == 2);
  CHECK(named(given, "wide_mlp_up").workload.macs() == 512 * 32 * 8);
  const std::string saved = common + R"("per_layer_config": {"1": {"head_dim": 5, "num_key_value_heads": 1}, "3": )";
  CHECK(read_config(config("gemma4_text", saved + R"({"head_dim": 5, "num_key_value_heads": 1}},)")).network ==
        given.network);
  CHECK(config_refusal(config("gemma4_text", saved + R"({"head_dim": 6}},)")) == "config_unknown_key at model.json:4");
}

TEST_CASE("past its top k, each query attends to the latent vectors that the indexer picks for it") {
  const std::string text = config("glm_moe_dsa", R"("index_topk": 8, "index_topk_freq": 2,)");
  CHECK(named(read_config(text, {.tokens = 8}), "kv_up").count == 4);
  const ImportResult sparse = read_config(text, {.tokens = 20});
  CHECK(named(sparse, "scores").workload.dims == make_gemm({{"G", 20}, {"M", 4}, {"N", 8}, {"K", 576}}).dims);
  CHECK(named(sparse, "index_match").count == 3);
  CHECK(named(sparse, "q_down").kept);
}

}  // namespace
}  // namespace loopnest
