// The experts of a config.json, and the blocks that have them.
#include <set>
#include <utility>

#include "formats/huggingface/model_config.hpp"

namespace loopnest::inline formats {
namespace {

std::string_view number_key(ExpertStyle style) {
  if (style == ExpertStyle::deepseek) return "n_routed_experts";
  return style == ExpertStyle::qwen || style == ExpertStyle::gemma4 ? "num_experts" : "num_local_experts";
}

std::optional<std::set<Count>> numbered_blocks(ConfigSection& config, std::string_view key) {
  const std::optional<Field> listed = config.find(key);
  if (!listed) return std::nullopt;
  std::set<Count> blocks;
  for (const Field& block : listed->items()) blocks.insert(config.whole_in(key, block, 0));
  return blocks;
}

// Every decoder_sparse_step-th block, counting from 1, but for mlp_only_layers.
BlockSet qwen_expert_blocks(ConfigSection& config, Count blocks) {
  const Count every = config.whole({"decoder_sparse_step"}).value_or(1);
  const std::set<Count> dense = numbered_blocks(config, "mlp_only_layers").value_or(std::set<Count>{});
  return blocks_where(blocks, [&](Count block) { return (block + 1) % every == 0 && !dense.contains(block); });
}

// Those of moe_layers, or else every interleave_moe_layer_step-th, counting from 1.
BlockSet llama4_expert_blocks(ConfigSection& config, Count blocks) {
  const Count every = config.whole({"interleave_moe_layer_step"}).value_or(1);
  const std::optional<std::set<Count>> listed = numbered_blocks(config, "moe_layers");
  return blocks_where(blocks, [&](Count block) { return listed ? listed->contains(block) : (block + 1) % every == 0; });
}

// Those that a list marks, or else every moe_layer_freq-th block from first_k_dense_replace on, counting from 0.
BlockSet deepseek_expert_blocks(ConfigSection& config, Count blocks, Count first_dense) {
  if (auto listed = config.marked({"mlp_layer_types", "moe_layer_freq"}, blocks, "sparse 1", "dense 0")) {
    config.find("first_k_dense_replace");
    return std::move(*listed);
  }
  const Count first = config.size_or_none({"first_k_dense_replace"}, first_dense);
  const Count every = config.whole({"moe_layer_freq"}).value_or(1);
  return blocks_where(blocks, [&](Count block) { return block >= first && block % every == 0; });
}

}  // namespace

void read_experts(ConfigSection& config, const ModelFamily& family, Transformer& model) {
  const auto& [style, number, per_token, width, shared, first_dense] = family.experts;
  const bool gemma4 = style == ExpertStyle::gemma4;
  if (style == ExpertStyle::none || (gemma4 && !config.flag("enable_moe_block"))) return;
  Experts experts{.blocks = first_blocks(model.blocks),
                  .number = config.size_or_none({number_key(style), "num_local_experts", "num_experts"}, number),
                  .beside_mlp = gemma4};
  if (experts.number == 0 && number == 0) return;
  experts.per_token = config.size({"num_experts_per_tok", "experts_per_token", "top_k_experts"}, per_token);
  const char* width_key = style == ExpertStyle::llama4 ? "intermediate_size" : "moe_intermediate_size";
  experts.width = style == ExpertStyle::mixtral ? model.mlp_width : config.size({width_key}, width);
  if (style == ExpertStyle::deepseek) {
    experts.blocks = deepseek_expert_blocks(config, model.blocks, first_dense);
    experts.shared_width = experts.width * config.size_or_none({"n_shared_experts"}, shared);
  } else if (style == ExpertStyle::qwen) {
    experts.blocks = qwen_expert_blocks(config, model.blocks);
    if (shared > 0) experts.shared_width = config.size_or_none({"shared_expert_intermediate_size"}, shared);
    experts.shared_gate = experts.shared_width > 0;
  } else if (style == ExpertStyle::llama4) {
    experts.blocks = llama4_expert_blocks(config, model.blocks);
    experts.shared_width = experts.width;
  }
  if (experts.number == 0) return;
  config.warn(message("config_experts_even",
                      "{file}: tokens are spread over the {number} experts as evenly as whole tokens allow",
                      {config.file(), {"number", experts.number}}));
  model.experts = std::move(experts);
}

}  // namespace loopnest::inline formats
