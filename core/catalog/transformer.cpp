#include "catalog/transformer.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/lists.hpp"
#include "base/message.hpp"

namespace loopnest::inline catalog {
namespace {

// Products saturate, so that make_gemm sees an absurd width as too large.
constexpr auto times = saturating_product;

Count patches(const Image& image) { return times(image.size[0] / image.patch[0], image.size[1] / image.patch[1]); }

Count tokens_of(const Transformer& model, const Pass& pass) {
  if (model.image) return patches(*model.image) + 1;
  if (model.audio) return model.audio->tokens;
  return model.encoder && model.decoder && pass.phase == Phase::prefill ? 1 : pass.tokens;
}

BlockSet other_than(const BlockSet& some, const BlockSet& all) {
  BlockSet rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest));
  return rest;
}

void check(const Transformer& model, const Pass& pass) {
  validate(pass);
  if (pass.phase == Phase::decode && !model.decoder) {
    fail("decode_needs_decoder", "This model is an encoder, which has no decode phase; use prefill", {}, "phase");
  }
  if (model.kv_heads < 1 || model.heads % model.kv_heads != 0) {
    fail("heads_not_grouped", "{heads} heads cannot share {kv_heads} key-value heads evenly; correct one of the two",
         {{"heads", model.heads}, {"kv_heads", model.kv_heads}});
  }
  if (model.experts && (model.experts->per_token < 1 || model.experts->per_token > model.experts->number)) {
    fail("experts_per_token", "A token cannot go to {per_token} of {number} experts; correct one of the two",
         {{"per_token", model.experts->per_token}, {"number", model.experts->number}});
  }
  if (!model.image) return;
  for (const std::size_t side : {0U, 1U}) {
    const Count size = model.image->size[side];
    const Count patch = model.image->patch[side];
    if (patch >= 1 && patch <= size) continue;
    fail("patch_exceeds_image", "An image of {size} has no patch of {patch}; correct one of the two",
         {{"size", size}, {"patch", patch}});
  }
}

// The sizes of the two products of attention, for the heads that share keys and values.
struct HeadShape {
  Count kv_heads = 1;
  Count key_dim = 1;
  Count value_dim = 1;
};

// A sequence has `parts`, in each of which so many queries meet so many keys.
struct Meeting {
  Count queries = 1;
  Count keys = 1;
  Count parts = 1;
};

class Emitter {
 public:
  Emitter(const Transformer& model, const Pass& pass, std::string prefix, std::vector<PlacedLayer>& layers)
      : model_(model),
        pass_(pass),
        prefix_(std::move(prefix)),
        layers_(layers),
        all_(first_blocks(model.blocks)),
        borrowers_(other_than(first_blocks(model.blocks - model.borrowers), all_)),
        shape_{model.kv_heads, model.head_dim, model.value_dim.value_or(model.head_dim)},
        decode_(pass.phase == Phase::decode),
        keys_(tokens_of(model, pass)),
        queries_(decode_ ? 1 : keys_),
        rows_(times(pass.batch, queries_)) {}

  void emit() {
    embed();
    if (model_.latent) {
      latent_attention(*model_.latent);
    } else {
      attention();
    }
    if (model_.encoder) cross_attention(tokens_of(*model_.encoder, pass_));
    feed_forward();
    for (const auto& [name, from, to, every_token, chained] : model_.head) {
      gemm(name, once_, every_token ? rows_ : pass_.batch, to, from);
      if (chained) chain_last_two();
    }
  }

 private:
  // A convolution if there is a window.
  void add(const std::string& name, const BlockSet& blocks, const std::vector<Dimension>& sizes,
           const std::optional<Window>& window = std::nullopt) {
    if (blocks.empty()) return;
    try {
      Workload workload = window ? make_conv(sizes, *window) : make_gemm(sizes);
      layers_.push_back({{prefix_ + name, std::move(workload), std::ssize(blocks)}, blocks});
    } catch (const Error&) {
      fail("pass_too_large",
           "{layer} would pass the limits of a layer (sizes from 1 to 2147483647, and 2^50 MACs); "
           "reduce the batch or the tokens, or check the model's widths",
           {{"layer", prefix_ + name}}, "tokens");
    }
  }

  // Splitting or joining heads moves elements, and a block's sum with its shortcut is needed twice, so most layers are
  // not chained.
  void chain_last_two() { layers_.back().layer.reads = {{"input", layers_[layers_.size() - 2].layer.name}}; }

  void gemm(const std::string& name, const BlockSet& blocks, Count m, Count n, Count k) {
    add(name, blocks, {{"M", m}, {"N", n}, {"K", k}});
  }

  void among_activations(const std::string& name, const BlockSet& blocks, const std::vector<Dimension>& sizes) {
    if (blocks.empty()) return;
    add(name, blocks, sizes);
    layers_.back().layer.workload.weightless = true;
  }

  void project(const std::string& name, const BlockSet& blocks, Count from, Count to) {
    gemm(name, blocks, rows_, to, from);
  }

  void embed() {
    const Count hidden = model_.hidden;
    if (const std::optional<Image>& image = model_.image) {
      gemm("patch_embedding", once_, times(pass_.batch, patches(*image)), hidden,
           times(image->channels, times(image->patch[0], image->patch[1])));
    }
    if (const std::optional<Audio>& audio = model_.audio) {
      for (const Count stride : {1, 2}) {
        add("conv" + std::to_string(stride), once_,
            {{"N", pass_.batch}, {"K", hidden}, {"C", stride == 1 ? audio->bands : hidden}, {"R", 3}},
            Window{.stride = {stride, 1}, .input = HeightWidth{2 * audio->tokens, 1}, .padding = {1, 0}});
      }
      chain_last_two();
    }
    if (model_.embedding) project("embedding_in", once_, *model_.embedding, hidden);
    if (model_.block_input > 0) project("block_inputs", once_, hidden, times(model_.blocks, model_.block_input));
  }

  // The heads that share keys and values are rows of one GEMM.
  void attend(const std::string& kind, const BlockSet& blocks, const HeadShape& shape, const Meeting& meeting) {
    if (blocks.empty()) return;
    const Count groups = times(times(pass_.batch, shape.kv_heads), meeting.parts);
    const Count rows = times(meeting.queries, model_.heads / shape.kv_heads);
    among_activations(kind + "scores", blocks, {{"G", groups}, {"M", rows}, {"N", meeting.keys}, {"K", shape.key_dim}});
    among_activations(kind + "context", blocks,
                      {{"G", groups}, {"M", rows}, {"N", shape.value_dim}, {"K", meeting.keys}});
    chain_last_two();
  }

  // Prefill takes the queries a window at a time, so that each meets a window of keys, and every key is read.
  void attend_locally(const LocalAttention& local, const HeadShape& shape) {
    const Count reach = local.locality == Locality::centred ? local.window | 1 : local.window;
    const Count keys = std::min(reach, keys_);
    const Count last_keys = local.locality == Locality::chunked ? ((keys_ - 1) % local.window) + 1 : keys;
    const Count parts = queries_ / local.window;
    const Count rest = queries_ % local.window;
    if (parts > 0) attend("local_", local.blocks, shape, {local.window, keys, parts});
    if (rest > 0) attend(parts > 0 ? "last_local_" : "local_", local.blocks, shape, {rest, last_keys});
  }

  void project_heads(const std::string& kind, const BlockSet& blocks, const HeadShape& shape, bool values) {
    const BlockSet owners = other_than(borrowers_, blocks);
    project(kind + "q_proj", blocks, model_.hidden, times(model_.heads, shape.key_dim));
    project(kind + "k_proj", owners, model_.hidden, times(shape.kv_heads, shape.key_dim));
    if (values) project(kind + "v_proj", owners, model_.hidden, times(shape.kv_heads, shape.value_dim));
  }

  void join_heads(const std::string& kind, const BlockSet& blocks, const HeadShape& shape) {
    project(kind + "o_proj", blocks, times(model_.heads, shape.value_dim), model_.hidden);
  }

  // Local blocks have layers of their own only where those differ.
  void attention() {
    const std::optional<LocalAttention>& local = model_.local;
    const bool own_heads =
        local && (local->kv_heads != model_.kv_heads || local->head_dim != model_.head_dim || model_.keys_as_values);
    const bool own_keys = own_heads || (local && local->window < keys_);
    const BlockSet global = own_keys ? other_than(local->blocks, all_) : all_;
    project_heads("", own_heads ? global : all_, shape_, !model_.keys_as_values);
    attend("", global, shape_, {queries_, keys_});
    if (own_keys && !own_heads) attend_locally(*local, shape_);
    join_heads("", own_heads ? global : all_, shape_);
    if (!own_heads) return;
    const HeadShape shape{local->kv_heads, local->head_dim, model_.value_dim.value_or(local->head_dim)};
    project_heads("local_", local->blocks, shape, true);
    attend_locally(*local, shape);
    join_heads("local_", local->blocks, shape);
  }

  // Prefill makes the keys and values of the encoder's output, and decode finds them in the cache.
  void cross_attention(Count source_tokens) {
    const Count width = times(model_.heads, model_.head_dim);
    project("cross_q_proj", all_, model_.hidden, width);
    for (const char* name : {"cross_k_proj", "cross_v_proj"}) {
      if (!decode_) gemm(name, all_, times(pass_.batch, source_tokens), width, model_.hidden);
    }
    attend("cross_", all_, shape_, {queries_, source_tokens});
    join_heads("cross_", all_, shape_);
  }

  // Each of its heads scores every key, and a token's weights sum the heads' scores.
  void index(const Indexer& indexer, Count q_rank) {
    const auto& [blocks, heads, head_dim, picked] = indexer;
    project("index_q", blocks, q_rank, times(heads, head_dim));
    project("index_k", blocks, model_.hidden, head_dim);
    project("index_weights", blocks, model_.hidden, heads);
    among_activations("index_match", blocks,
                      {{"G", pass_.batch}, {"M", times(queries_, heads)}, {"N", keys_}, {"K", head_dim}});
    among_activations("index_sum", blocks, {{"G", rows_}, {"M", 1}, {"N", keys_}, {"K", heads}});
  }

  // Prefill expands the latent vectors into keys and values. Decode attends to the cached latent vectors themselves,
  // with the two halves of that expansion applied to the query and to the context instead. So does a query that has
  // keys of its own, from an indexer.
  void latent_attention(const LatentAttention& latent) {
    const Count heads = model_.heads;
    const Count own_dim = model_.head_dim - latent.rope_dim;
    if (latent.q_rank > 0) {
      project("q_down", all_, model_.hidden, latent.q_rank);
      layers_.back().layer.kept = latent.indexer.has_value();
      project("q_up", all_, latent.q_rank, times(heads, model_.head_dim));
      chain_last_two();
    } else {
      project("q_proj", all_, model_.hidden, times(heads, model_.head_dim));
    }
    project("kv_down", all_, model_.hidden, latent.kv_rank + latent.rope_dim);
    if (latent.indexer) index(*latent.indexer, latent.q_rank);
    const Count keys = latent.indexer ? std::min(keys_, latent.indexer->picked) : keys_;
    const HeadShape expanded{heads, model_.head_dim, latent.value_dim};
    if (decode_ || keys < keys_) {
      add("k_absorb", all_, {{"G", heads}, {"M", rows_}, {"N", latent.kv_rank}, {"K", own_dim}});
      attend("", all_, {1, latent.kv_rank + latent.rope_dim, latent.kv_rank}, {1, keys, queries_});
      add("v_absorb", all_, {{"G", heads}, {"M", rows_}, {"N", latent.value_dim}, {"K", latent.kv_rank}});
    } else {
      project("kv_up", all_, latent.kv_rank, times(heads, own_dim + latent.value_dim));
      attend("", all_, expanded, {queries_, keys_});
    }
    join_heads("", all_, expanded);
  }

  // The gate's output is written whether or not the rest is fused. It scales the next one's, element by element.
  void mlp(const std::string& name, const BlockSet& blocks, Count rows, Count width, Count copies = 1) {
    if (blocks.empty() || copies == 0) return;
    const auto matrix = [&](const char* part, Count from, Count to) {
      gemm(name + part, blocks, rows, to, from);
      layers_.back().layer.count *= copies;
    };
    if (model_.gated) matrix("_gate", model_.hidden, width);
    matrix("_up", model_.hidden, width);
    matrix("_down", width, model_.hidden);
    chain_last_two();
  }

  // Tokens are spread as evenly as whole tokens allow: some experts get one more than the rest, which may get none.
  void experts(const Experts& experts) {
    project("router", experts.blocks, model_.hidden, experts.number);
    const Count routed = times(rows_, experts.per_token);
    const Count share = routed / experts.number;
    const Count fuller = routed % experts.number;
    mlp(share > 0 ? "fuller_expert" : "expert", experts.blocks, share + 1, experts.width, fuller);
    if (share > 0) mlp("expert", experts.blocks, share, experts.width, experts.number - fuller);
    if (experts.shared_width > 0) mlp("shared_expert", experts.blocks, rows_, experts.shared_width);
    if (experts.shared_gate) project("shared_router", experts.blocks, model_.hidden, 1);
  }

  void feed_forward() {
    const bool replaced = model_.experts && !model_.experts->beside_mlp;
    const BlockSet dense = replaced ? other_than(model_.experts->blocks, all_) : all_;
    const BlockSet wide = model_.wide_borrowers ? borrowers_ : BlockSet{};
    mlp("mlp", other_than(wide, dense), rows_, model_.mlp_width);
    mlp("wide_mlp", wide, rows_, 2 * model_.mlp_width);
    if (model_.experts) experts(*model_.experts);
    if (model_.block_input == 0) return;
    project("block_input_gate", all_, model_.hidden, model_.block_input);
    project("block_input_up", all_, model_.block_input, model_.hidden);
    chain_last_two();
  }

  const Transformer& model_;
  Pass pass_;
  std::string prefix_;  // of every name
  std::vector<PlacedLayer>& layers_;
  BlockSet once_{0};
  BlockSet all_;
  BlockSet borrowers_;
  HeadShape shape_;
  bool decode_;
  Count keys_;     // tokens that a sequence attends to
  Count queries_;  // new tokens of a sequence
  Count rows_;     // new tokens of the whole batch
};

}  // namespace

BlockSet first_blocks(Count blocks) {
  return blocks_where(blocks, [](Count) { return true; });
}

std::vector<PlacedLayer> placed_layers(const Transformer& model, const Pass& pass) {
  check(model, pass);
  std::vector<PlacedLayer> layers;
  if (model.encoder && pass.phase == Phase::prefill) Emitter(*model.encoder, pass, "encoder_", layers).emit();
  Emitter(model, pass, "", layers).emit();
  return layers;
}

std::vector<Layer> transformer_layers(const Transformer& model, const Pass& pass) {
  return mapped(placed_layers(model, pass), &PlacedLayer::layer);
}

}  // namespace loopnest::inline catalog
