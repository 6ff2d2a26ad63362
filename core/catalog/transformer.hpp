// A Transformer's widths, and the matrix multiplies of one forward pass through it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/network.hpp"

namespace loopnest::inline catalog {

inline constexpr Count max_blocks = 1000;

// Some of a model's blocks, counted from 0, in order.
using BlockSet = std::vector<Count>;

BlockSet blocks_where(Count blocks, const auto& chosen) {
  BlockSet set;
  for (Count block = 0; block < blocks; ++block) {
    if (chosen(block)) set.push_back(block);
  }
  return set;
}

BlockSet first_blocks(Count blocks);

// A mixture of experts, in place of the MLP of some blocks.
struct Experts {
  BlockSet blocks;
  Count number = 1;
  Count per_token = 1;
  Count width = 1;
  Count shared_width = 0;    // of all shared experts together, which see every token
  bool shared_gate = false;  // one more output of width 1 weighs the shared experts
  bool beside_mlp = false;   // the blocks keep their MLP too
};

// Picks the keys that each query of low-rank attention sees, as in DeepSeek-V3.2.
struct Indexer {
  BlockSet blocks;  // the others reuse an earlier choice
  Count heads = 1;
  Count head_dim = 1;
  Count picked = 1;
};

// Low-rank attention, as in DeepSeek-V2. Transformer::head_dim is then the width of a query or key.
struct LatentAttention {
  Count q_rank = 0;  // 0: queries are projected directly
  Count kv_rank = 1;
  Count rope_dim = 1;  // the part of a key that all heads share
  Count value_dim = 1;
  std::optional<Indexer> indexer;
};

// The keys in a query's window: those that end with it, those around it, or those of its chunk of the sequence.
enum class Locality : std::uint8_t { sliding, centred, chunked };

// The blocks whose queries see only a window of the tokens.
struct LocalAttention {
  BlockSet blocks;
  Count window = 1;
  Locality locality = Locality::sliding;
  Count kv_heads = 1;
  Count head_dim = 1;
};

// The input of a vision Transformer, which fixes its tokens: one for each patch, and the class token.
struct Image {
  HeightWidth size{224, 224};
  HeightWidth patch{16, 16};
  Count channels = 3;
};

// The input of Whisper's encoder, which fixes its tokens: two convolutions make one of every two frames.
struct Audio {
  Count tokens = 1500;
  Count bands = 80;
};

// A matrix after the blocks.
struct HeadLayer {
  std::string name;
  Count from = 1;
  Count to = 1;
  bool every_token = false;  // otherwise it runs on one token a sequence
  bool chained = false;      // it reads the one before it
};

struct Transformer {
  Count blocks = 1;  // at most max_blocks
  Count hidden = 1;
  Count heads = 1;
  Count kv_heads = 1;
  Count head_dim = 1;
  Count mlp_width = 1;
  bool gated = false;    // an MLP has three matrices rather than two
  bool decoder = false;  // only a decoder has a decode phase
  std::vector<HeadLayer> head;
  std::optional<Count> embedding;  // the width of a word's vector, if it must be projected to `hidden`
  std::optional<Count> value_dim;  // if it is not head_dim
  std::optional<Experts> experts;
  std::optional<LatentAttention> latent;
  std::optional<LocalAttention> local;
  std::optional<Image> image;
  std::optional<Audio> audio;
  std::shared_ptr<const Transformer> encoder;  // whose output every block also attends to

  // As in Gemma 4.
  bool keys_as_values = false;  // in the blocks that are not local
  Count borrowers = 0;          // the last blocks, which attend to the keys and values of earlier ones
  bool wide_borrowers = false;  // their MLPs are twice as wide
  Count block_input = 0;        // the width of a further embedding for each block
};

// A GEMM's rows, M, are tokens. Attention is a full square, with G = batch × KV heads. Repeats become counts.
// With an encoder, prefill is all the work for a decoder's first token; docs/formats.md has the rules.
// Throws Error for a bad pass, decode without a decoder, widths that contradict each other, or a layer past the limits.
std::vector<Layer> transformer_layers(const Transformer& model, const Pass& pass);

struct PlacedLayer {
  Layer layer;
  BlockSet blocks;  // which share its count evenly; block 0 for a layer before or after them all
};

// The same layers, each with its blocks.
std::vector<PlacedLayer> placed_layers(const Transformer& model, const Pass& pass);

}  // namespace loopnest::inline catalog
