// A config.json's quantization, as the bits of its layers.
#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "base/names.hpp"
#include "formats/huggingface/model_config.hpp"
#include "formats/huggingface/module_patterns.hpp"

namespace loopnest::inline formats {
namespace {

// 0 is a word.
struct OperandBits {
  Count weight = 0;
  Count input = 0;
  auto operator<=>(const OperandBits&) const = default;
};

struct Scheme {
  std::string_view names;  // its quant_method or quant_algo, or bitsandbytes' flag
  OperandBits bits;
};

constexpr auto schemes = std::to_array<Scheme>({
    {"fp8 fbgemm_fp8 mxfp8 load_in_8bit", {8, 8}},
    {"eetq", {8}},
    {"mxfp4 load_in_4bit", {4}},
    {"nvfp4", {4, 4}},
});

// The ends of layers' names, and what checkpoints call those matrices. The first row that fits counts. A layer
// without one, such as a router, is never quantized.
struct Matrix {
  std::string_view layers;
  std::string_view modules;
};

constexpr auto matrices = std::to_array<Matrix>({
    {"q_proj", "self_attn.q_proj self_attn.qkv_proj"},
    {"k_proj", "self_attn.k_proj self_attn.qkv_proj"},
    {"v_proj", "self_attn.v_proj self_attn.qkv_proj"},
    {"o_proj", "self_attn.o_proj"},
    {"q_down", "self_attn.q_a_proj"},
    {"q_up", "self_attn.q_b_proj"},
    {"kv_down", "self_attn.kv_a_proj_with_mqa"},
    {"kv_up absorb", "self_attn.kv_b_proj"},
    {"index_q", "self_attn.indexer.wq_b"},
    {"index_k", "self_attn.indexer.wk"},
    {"mlp_gate", "mlp.gate_proj mlp.gate_up_proj"},
    {"mlp_up", "mlp.up_proj mlp.gate_up_proj"},
    {"mlp_down", "mlp.down_proj"},
    {"shared_expert_gate", "mlp.shared_experts.gate_proj mlp.shared_expert.gate_proj"},
    {"shared_expert_up", "mlp.shared_experts.up_proj mlp.shared_expert.up_proj"},
    {"shared_expert_down", "mlp.shared_experts.down_proj mlp.shared_expert.down_proj"},
    {"expert_gate", "mlp.experts.0.gate_proj mlp.experts.0.w1"},
    {"expert_up", "mlp.experts.0.up_proj mlp.experts.0.w3"},
    {"expert_down", "mlp.experts.0.down_proj mlp.experts.0.w2"},
    {"block_input_gate", "per_layer_input_gate"},
    {"block_input_up", "per_layer_projection"},
});

// An entry with one of these in it is not expected to name a matrix of the table.
constexpr std::string_view other_modules =
    "audio bias embed gate head indexer modal mtp norm projector router vision visual";

bool ends_with_any(const std::string& name, std::string_view ends) {
  return std::ranges::any_of(split(ends, ' '), [&](std::string_view end) { return name.ends_with(end); });
}

// Those of a section such as {"num_bits": 8}; 0 without one.
Count bits_in(ConfigSection& holder, std::string_view key) {
  std::optional<ConfigSection> operand = holder.section(key);
  return operand ? operand->size({"num_bits"}, 0, max_bits) : 0;
}

class Quantizer {
 public:
  Quantizer(ConfigSection& section, const Transformer& model) : section_(section), model_(model) {
    if (std::optional<ConfigSection> groups = section.section("config_groups")) {
      read_groups(*groups);
    } else {
      read_scheme();
    }
    for (const char* key :
         {"modules_to_not_convert", "llm_int8_skip_modules", "ignore", "ignored_layers", "exclude_modules"}) {
      for (const std::string& entry : entries(section, key)) add(spared_, entry, key);
    }
    cache_bits_ = bits_in(section, "kv_cache_scheme");
    for (const char* key : {"kv_cache_scheme", "kv_cache_quant_algo"}) {
      if (const std::string name = section.text(key); !name.empty()) cache_bits_ = scheme(name, key).weight;
    }
    if (const auto sparsity = section.section("sparsity_config"); sparsity && !sparsity->unread().empty()) {
      section.warn(
          message("sparsity_ignored", "{file}: sparsity is ignored, so every layer counts as dense", {section.file()}));
    }
    refuse_exceptions();
  }

  // Layers that feed each other stay together, once for each way in which their blocks are quantized.
  void add_chain(std::span<const PlacedLayer> chain, std::vector<Layer>& layers) {
    const BlockSet& blocks = chain.front().blocks;
    std::map<std::vector<OperandBits>, Count> kinds;
    for (const Count block : blocks) {
      ++kinds[mapped(chain, [&](const PlacedLayer& placed) { return bits_of(placed.layer.name, block); })];
    }
    for (const auto& [bits, count] : kinds) {
      for (std::size_t step = 0; step < chain.size(); ++step) {
        Layer& layer = layers.emplace_back(chain[step].layer);
        layer.count = layer.count / std::ssize(blocks) * count;
        if (bits[step].input > 0) layer.workload.elements.bits.emplace_back("input", bits[step].input);
        if (bits[step].weight > 0) layer.workload.elements.bits.emplace_back("weight", bits[step].weight);
      }
    }
  }

  void warn_of_idle_entries() const {
    std::vector<std::string> idle = spared_.idle(model_.blocks);
    for (const Group& group : groups_) append(idle, group.targets.idle(model_.blocks));
    const auto* unexpected = first_where(idle, [](const auto& entry) { return !has_any_text(entry, other_modules); });
    if (unexpected == nullptr) return;
    section_.warn(message("config_module_unknown",
                          "{file}: the quantization lists \"{name}\", which is no matrix that is known here; it and "
                          "others like it are passed over",
                          {section_.file(), {"name", excerpt(*unexpected)}}));
  }

 private:
  struct Group {
    ModulePatterns targets;
    OperandBits bits;
  };

  static constexpr std::size_t most_groups = 8;

  [[noreturn]] void refuse(std::string_view key, const std::string& text) const {
    fail("config_quantization_unknown",
         "{file}, line {line}: the quantization \"{text}\" is not understood; remove its section, and give the bits "
         "beside the network",
         section_.where(key).with({{"text", excerpt(text)}}));
  }

  std::vector<std::string> entries(ConfigSection& holder, std::string_view key) const {
    const std::optional<Field> list = holder.find(key);
    if (!list) return {};
    std::vector<std::string> texts;
    for (const Field& item : items_of(*list)) {
      for (const Field& entry : items_of(item)) {  // GPTQ has lists of lists
        if (!entry.is_text()) refuse(key, plain_text(entry));
        texts.push_back(entry.text());
      }
    }
    return texts;
  }

  void add(ModulePatterns& patterns, const std::string& entry, std::string_view key) const {
    if (!patterns.add(entry)) refuse(key, entry);
  }

  [[nodiscard]] OperandBits scheme(const std::string& name, std::string_view key) const {
    const Scheme* found = first_where(schemes, [&](const Scheme& one) { return is_one_of(name, one.names); });
    if (found == nullptr) refuse(key, name);
    return found->bits;
  }

  void read_scheme() {
    const char* key = section_.find("quant_algo") ? "quant_algo" : "quant_method";
    std::string name = section_.text(key);
    for (const char* flag : {"load_in_8bit", "load_in_4bit"}) {
      if (section_.flag(flag)) name = flag;
    }
    const std::optional<Count> bits = section_.whole({"bits", "w_bit"}, 1, max_bits);
    linear_ = bits ? OperandBits{*bits} : scheme(name, key);
    head_ = section_.flag("lm_head", name.empty());  // MLX names no method, and quantizes the head too
    const char* chosen_key = "modules_in_block_to_quantize";
    for (const std::string& entry : entries(section_, chosen_key)) {
      if (groups_.empty()) groups_.push_back({{}, std::exchange(linear_, {})});
      add(groups_.back().targets, entry, chosen_key);
    }
  }

  // compressed-tensors and ModelOpt.
  void read_groups(ConfigSection& groups) {
    head_ = true;
    for (const auto& [name, value] : groups.unread()) {
      std::optional<ConfigSection> group = groups.section(name);
      if (!group || groups_.size() == most_groups) refuse("config_groups", name);
      Group& added =
          groups_.emplace_back(Group{{}, {bits_in(*group, "weights"), bits_in(*group, "input_activations")}});
      const std::vector<std::string> targets = entries(*group, "targets");
      if (targets.empty() || contains(targets, "Linear")) linear_ = added.bits;
      for (const std::string& target : targets) {
        if (target != "Linear") add(added.targets, target, "config_groups");
      }
    }
  }

  // Bits for single modules, in each tool's own form.
  void refuse_exceptions() const {
    for (const auto& [key, value] : section_.unread()) {
      if (!value.is_object() || value.members().empty()) continue;
      if (is_one_of(key, "dynamic extra_config quantized_layers") || value.find("bits")) refuse(key, key);
    }
  }

  // With each prefix, and each name of the MLP, that checkpoints have.
  [[nodiscard]] std::vector<std::string> module_names(std::string_view modules, Count block) const {
    std::vector<std::string> names;
    for (const std::string_view module : split(modules, ' ')) {
      std::vector<std::string> ends{std::string(module)};
      if (module.starts_with("mlp.experts") && model_.experts->beside_mlp) {
        ends = {replaced(module, "mlp.", ""), replaced(module, "mlp.", "moe.")};
      } else if (module.starts_with("mlp.")) {
        for (const char* other : {"feed_forward.", "block_sparse_moe."})
          ends.push_back(replaced(module, "mlp.", other));
      }
      for (const char* prefix : {"language_model.model.layers.", "model.language_model.layers."}) {
        for (const std::string& end : ends) names.push_back((prefix + std::to_string(block)).append(".").append(end));
      }
    }
    return names;
  }

  OperandBits bits_of(const std::string& layer, Count block) {
    if (ends_with_any(layer, "scores context")) return {cache_bits_};
    if (layer == "head" && head_) return bits_of_module({"language_model.lm_head"}, block);
    const Matrix* found = first_where(matrices, [&](const Matrix& one) { return ends_with_any(layer, one.layers); });
    return found == nullptr ? OperandBits{} : bits_of_module(module_names(found->modules, block), block);
  }

  OperandBits bits_of_module(const std::vector<std::string>& names, Count block) {
    // Every name is tried, so that every entry that fits counts as used.
    const auto listed = [&](ModulePatterns& patterns) {
      return std::ranges::count_if(names, [&](const std::string& name) { return patterns.names(name, block); }) > 0;
    };
    OperandBits bits = linear_;
    for (Group& group : groups_) {
      if (listed(group.targets)) bits = group.bits;
    }
    return listed(spared_) ? OperandBits{} : bits;
  }

  ConfigSection& section_;
  const Transformer& model_;
  OperandBits linear_;  // of a matrix that no list names
  std::vector<Group> groups_;
  ModulePatterns spared_;
  bool head_ = false;
  Count cache_bits_ = 0;
};

}  // namespace

std::vector<Layer> quantized_layers(ConfigSection& top, ConfigSection& config, const Transformer& model,
                                    const Pass& pass) {
  std::optional<ConfigSection> section;
  for (const char* key : {"compression_config", "quantization", "quantization_config"}) {
    for (ConfigSection* holder : {&config, &top}) {
      if (auto found = holder->section(key); found && !found->unread().empty()) section = std::move(found);
    }
  }
  if (!section) return transformer_layers(model, pass);
  Quantizer quantizer(*section, model);
  const std::vector<PlacedLayer> placed = placed_layers(model, pass);
  std::vector<Layer> layers;
  for (auto first = placed.begin(); first != placed.end();) {
    const auto end = std::find_if(first + 1, placed.end(), [](const auto& one) { return one.layer.reads.empty(); });
    quantizer.add_chain({first, end}, layers);
    first = end;
  }
  quantizer.warn_of_idle_entries();
  return layers;
}

}  // namespace loopnest::inline formats
