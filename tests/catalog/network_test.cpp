#include "catalog/network.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "catalog/built_in_networks.hpp"
#include "catalog/transformer.hpp"
#include "support/messages.hpp"

namespace loopnest {
namespace {

Count size_of(const Workload& workload, std::string_view dim) {
  return workload.find_dim(dim) ? workload.dims[workload.dim_named(dim, {})].size : 1;
}

// Those of the second operand, which for attention are not weights.
Count weights(const Network& network) {
  Count total = 0;
  for (const auto& [name, workload, count, reads, kept] : network.layers()) {
    if (name == "scores" || name == "context") continue;
    Count words = count;
    for (Dim dim = 0; dim < workload.dims.size(); ++dim) {
      if (workload.tensors[1].relevant(dim)) words *= workload.dims[dim].size;
    }
    total += words;
  }
  return total;
}

const Layer& layer_named(const std::vector<Layer>& layers, const std::string& name) {
  const auto found = std::ranges::find(layers, name, &Layer::name);
  REQUIRE(found != layers.end());
  return *found;
}

Transformer mixture() {
  Transformer model{.blocks = 3, .hidden = 8, .heads = 4, .kv_heads = 2, .head_dim = 6, .mlp_width = 20};
  model.decoder = true;
  model.experts = Experts{.blocks = {1, 2}, .number = 8, .per_token = 3, .width = 5, .shared_width = 10};
  return model;
}

TEST_CASE("the built-in networks have their published MACs and weights") {
  const auto check = [](std::string_view name, std::size_t layers, double macs, Count words) {
    CAPTURE(name);
    const Network network = built_in_network(name);
    CHECK(network.layers().size() == layers);
    CHECK(network.macs() == macs);
    CHECK(weights(network) == words);
  };
  check("alexnet", 8, 724'406'816, 60'954'656);
  check("vgg-16", 16, 15'470'264'320, 138'344'128);
  check("resnet-50", 54, 3'857'973'248, 25'502'912);
  check("mobilenet-v2", 53, 300'774'272, 3'469'760);
  check("vit-b-16", 10, 17'563'828'224, 86'292'480);
  check("bert-base", 8, 48'318'382'080, 84'934'656);
  check("gpt-2", 9, 48'356'979'456, 123'532'032);
  check("llama-3-8b", 10, 3'642'657'603'584, 7'504'658'432);
  const Pass decode{.batch = 16, .tokens = 1024, .phase = Phase::decode};
  CHECK(built_in_network("gpt-2", decode).macs() == 2'278'502'400);
  CHECK(built_in_network("Llama-3-8B", decode).macs() == 124'369'502'208);
}

TEST_CASE("a built-in network scales with its batch, and forgets what it does not take") {
  for (const BuiltInNetwork& entry : built_in_networks()) {
    CAPTURE(entry.name);
    const Network usual = built_in_network(entry.name);
    CHECK(built_in_network(entry.name, {.batch = 3}).macs() == 3 * usual.macs());
    CHECK((built_in_network(entry.name, {.tokens = 7}) != usual) == entry.takes_tokens);
    CHECK((built_in_network(entry.name, {.phase = Phase::decode}) != usual) == entry.decodes);
  }
}

TEST_CASE("experts share the routed tokens evenly, and some idle at small batches") {
  for (Count batch = 1; batch <= 20; ++batch) {
    Count routed = 0;
    Count busy = 0;
    for (const Layer& layer : transformer_layers(mixture(), {.batch = batch, .phase = Phase::decode})) {
      if (layer.name != "expert_up" && layer.name != "fuller_expert_up") continue;
      const Count rows = size_of(layer.workload, "M");
      CHECK(rows >= 3 * batch / 8);
      CHECK(rows <= ceil_div(3 * batch, 8));
      routed += rows * layer.count;
      busy += layer.count;
    }
    CHECK(routed == 2 * batch * 3);
    CHECK(busy == 2 * std::min<Count>(8, 3 * batch));
  }
  const std::vector<Layer> layers = transformer_layers(mixture(), {.batch = 2, .tokens = 7});
  CHECK(layer_named(layers, "mlp_up").count == 1);
  CHECK(layer_named(layers, "shared_expert_up").workload == make_gemm({{"M", 14}, {"N", 10}, {"K", 8}}));
  CHECK(layer_named(layers, "scores").workload.dims == make_gemm({{"G", 4}, {"M", 14}, {"N", 7}, {"K", 6}}).dims);
}

TEST_CASE("low-rank attention has the same weights in both phases, and decodes from the latent cache") {
  Transformer model{.blocks = 1, .hidden = 7168, .heads = 128, .kv_heads = 128, .head_dim = 192, .decoder = true};
  model.latent = LatentAttention{.q_rank = 1536, .kv_rank = 512, .rope_dim = 64, .value_dim = 128};
  const Network decode(transformer_layers(model, {.tokens = 100, .phase = Phase::decode}));
  const Count mlp = 2 * model.hidden;
  CHECK(weights(decode) - mlp == 187'105'280);
  CHECK(weights(Network(transformer_layers(model, {}))) == weights(decode));
  CHECK(layer_named(decode.layers(), "scores").workload.dims ==
        make_gemm({{"G", 1}, {"M", 128}, {"N", 100}, {"K", 576}}).dims);
}

TEST_CASE("copies of a network share its layers, and equal layers make equal networks") {
  const Network network = built_in_network("alexnet");
  CHECK(&Network(network).layers() == &network.layers());
  CHECK(Network(network.layers()) == Network(network.layers()));
  CHECK(Network(network.layers()) != network);
  CHECK(Network().layers().empty());
}

TEST_CASE("a built-in network is found however its name is punctuated") {
  CHECK(built_in_named("ResNet50").name == "resnet-50");
  CHECK(built_in_named("mobilenet_v2").name == "mobilenet-v2");
}

TEST_CASE("a bad network is refused") {
  const Layer layer{"a", make_gemm({{"M", 1}, {"N", 1}, {"K", 1}})};
  CHECK(error_of([] { Network{std::vector<Layer>{}}; }).code == "no_layers");
  CHECK(error_of([&] { Network{std::vector<Layer>(max_layers + 1, layer)}; }).code == "too_many_layers");
  CHECK(error_of([&] { Network{std::vector<Layer>{{"a", layer.workload, 0}}}; }).code == "amount_out_of_range");
  CHECK(error_of([] { built_in_network("lenet"); }).code == "unknown_network");
  CHECK(error_of([] { built_in_network("alexnet", {.batch = 0}); }).code == "amount_out_of_range");
  CHECK(error_of([] { built_in_network("gpt-2", {.batch = max_size, .tokens = max_size}); }).code == "pass_too_large");
  CHECK(error_of([] { transformer_layers({}, {.phase = Phase::decode}); }).code == "decode_needs_decoder");
  CHECK(error_of([] { transformer_layers({.heads = 4, .kv_heads = 3}, {}); }).code == "heads_not_grouped");
  CHECK(error_of([] { transformer_layers({.experts = Experts{.per_token = 2}}, {}); }).code == "experts_per_token");
  CHECK(error_of([] { transformer_layers({.image = Image{.patch = {16, 0}}}, {}); }).code == "patch_exceeds_image");
}

}  // namespace
}  // namespace loopnest
