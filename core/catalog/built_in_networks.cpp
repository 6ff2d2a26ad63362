#include "catalog/built_in_networks.hpp"

#include <array>
#include <utility>

#include "base/message.hpp"
#include "base/names.hpp"
#include "catalog/transformer.hpp"

namespace loopnest::inline catalog {
namespace {

// Follows a square feature map through a network, so that each layer states only what it changes.
class Stack {
 public:
  struct Features {
    Count side = 1;
    Count channels = 1;
    std::optional<std::size_t> writer;  // the layer whose output they are
  };
  struct Filter {
    Count size = 1;
    Count stride = 1;
    Count groups = 1;
    bool padded = true;  // by half the filter on each side
  };

  Stack(const Pass& pass, Features input) : batch_(pass.batch), now_(input) {}

  void conv(std::string name, Count channels, const Filter& filter) {
    std::vector<Dimension> sizes{{"N", batch_},
                                 {"K", channels / filter.groups},
                                 {"C", now_.channels / filter.groups},
                                 {"R", filter.size},
                                 {"S", filter.size}};
    if (filter.groups > 1) sizes.push_back({"G", filter.groups});
    const Count padding = filter.padded ? filter.size / 2 : 0;
    Workload workload = make_conv(sizes, {.stride = {filter.stride, filter.stride},
                                          .input = HeightWidth{now_.side, now_.side},
                                          .padding = {padding, padding}});
    const Count side = workload.dims[workload.dim_named("P", {})].size;
    add({std::move(name), std::move(workload)}, side, channels);
  }

  void dense(std::string name, Count outputs) {
    const Count inputs = now_.side * now_.side * now_.channels;
    add({std::move(name), make_gemm({{"M", batch_}, {"N", outputs}, {"K", inputs}})}, 1, outputs);
  }

  void pool_to(Count side) { now_ = {side, now_.channels}; }
  void keep_for_shortcut(const Features& features) {
    if (features.writer) layers_[*features.writer].kept = true;
  }
  [[nodiscard]] Features features() const { return now_; }
  void branch_from(Features features) { now_ = features; }
  std::vector<Layer> take() { return std::move(layers_); }

 private:
  void add(Layer layer, Count side, Count channels) {
    if (now_.writer) layer.reads = {{"input", layers_[*now_.writer].name}};
    now_ = {side, channels, layers_.size()};
    layers_.push_back(std::move(layer));
  }

  Count batch_;
  Features now_;
  std::vector<Layer> layers_;
};

std::string numbered(const std::string& prefix, Count number) { return prefix + std::to_string(number); }

std::vector<Layer> classified(Stack& net) {
  net.dense("fc6", 4096);
  net.dense("fc7", 4096);
  net.dense("fc8", 1000);
  return net.take();
}

// Krizhevsky et al., 2012, with its two groups.
std::vector<Layer> alexnet(const Pass& pass) {
  Stack net(pass, {227, 3});
  net.conv("conv1", 96, {.size = 11, .stride = 4, .padded = false});
  net.pool_to(27);
  net.conv("conv2", 256, {.size = 5, .groups = 2});
  net.pool_to(13);
  net.conv("conv3", 384, {.size = 3});
  net.conv("conv4", 384, {.size = 3, .groups = 2});
  net.conv("conv5", 256, {.size = 3, .groups = 2});
  net.pool_to(6);
  return classified(net);
}

// Simonyan and Zisserman, 2014, configuration D.
std::vector<Layer> vgg_16(const Pass& pass) {
  Stack net(pass, {224, 3});
  Count stage = 0;
  for (const auto& [channels, convs] : {std::pair{64, 2}, {128, 2}, {256, 3}, {512, 3}, {512, 3}}) {
    const std::string prefix = numbered("conv", ++stage) + "_";
    for (Count conv = 1; conv <= convs; ++conv) net.conv(numbered(prefix, conv), channels, {.size = 3});
    net.pool_to(net.features().side / 2);
  }
  return classified(net);
}

// He et al., 2015, where a stage's stride is in its first 1×1 layer.
std::vector<Layer> resnet_50(const Pass& pass) {
  Stack net(pass, {224, 3});
  net.conv("conv1", 64, {.size = 7, .stride = 2});
  net.pool_to(56);
  Count stage = 1;
  for (const auto& [width, blocks] : {std::pair<Count, Count>{64, 3}, {128, 4}, {256, 6}, {512, 3}}) {
    const std::string prefix = numbered("conv", ++stage) + "_";
    for (Count block = 1; block <= blocks; ++block) {
      const std::string name = numbered(prefix, block);
      const Count stride = block == 1 && stage > 2 ? 2 : 1;
      const Stack::Features input = net.features();
      net.conv(name + "a", width, {.stride = stride});
      net.conv(name + "b", width, {.size = 3});
      net.conv(name + "c", 4 * width, {});
      // What waits to be added: the block's input or, where that is projected first, its result.
      net.keep_for_shortcut(block > 1 ? input : net.features());
      if (block > 1) continue;
      net.branch_from(input);
      net.conv(name + "_shortcut", 4 * width, {.stride = stride});
    }
  }
  net.pool_to(1);
  net.dense("fc", 1000);
  return net.take();
}

// Sandler et al., 2018, Table 2.
std::vector<Layer> mobilenet_v2(const Pass& pass) {
  constexpr std::array<std::array<Count, 4>, 7> stages{
      {{1, 16, 1, 1}, {6, 24, 2, 2}, {6, 32, 3, 2}, {6, 64, 4, 2}, {6, 96, 3, 1}, {6, 160, 3, 2}, {6, 320, 1, 1}}};
  Stack net(pass, {224, 3});
  net.conv("conv1", 32, {.size = 3, .stride = 2});
  Count number = 0;
  for (const auto& [expansion, channels, blocks, stride] : stages) {
    for (Count block = 0; block < blocks; ++block) {
      const std::string name = numbered("block", ++number);
      const Count width = expansion * net.features().channels;
      if (block > 0) net.keep_for_shortcut(net.features());
      if (expansion > 1) net.conv(name + "_expand", width, {});
      net.conv(name + "_depthwise", width, {.size = 3, .stride = block == 0 ? stride : 1, .groups = width});
      net.conv(name + "_project", channels, {});
    }
  }
  net.conv("conv2", 1280, {});
  net.pool_to(1);
  net.dense("fc", 1000);
  return net.take();
}

// The widths that BERT-base, the smallest GPT-2 and ViT-B share.
Transformer base_transformer() {
  return {.blocks = 12, .hidden = 768, .heads = 12, .kv_heads = 12, .head_dim = 64, .mlp_width = 3072};
}

std::vector<Layer> vit_b_16(const Pass& pass) {
  Transformer model = base_transformer();
  model.image = Image{.size = {224, 224}, .patch = {16, 16}, .channels = 3};
  model.head = {{"head", model.hidden, 1000}};
  return transformer_layers(model, pass);
}

std::vector<Layer> bert_base(const Pass& pass) { return transformer_layers(base_transformer(), pass); }

std::vector<Layer> gpt_2(const Pass& pass) {
  Transformer model = base_transformer();
  model.decoder = true;
  model.head = {{"head", model.hidden, 50257}};
  return transformer_layers(model, pass);
}

std::vector<Layer> llama_3_8b(const Pass& pass) {
  return transformer_layers({.blocks = 32,
                             .hidden = 4096,
                             .heads = 32,
                             .kv_heads = 8,
                             .head_dim = 128,
                             .mlp_width = 14336,
                             .gated = true,
                             .decoder = true,
                             .head = {{"head", 4096, 128256}}},
                            pass);
}

}  // namespace

// Links and saved files name these, so none may ever change. Add a new name instead.
const std::vector<BuiltInNetwork>& built_in_networks() {
  static const std::vector<BuiltInNetwork> all{
      {.name = "alexnet", .title = "AlexNet", .layers = alexnet},
      {.name = "vgg-16", .title = "VGG-16", .layers = vgg_16},
      {.name = "resnet-50", .title = "ResNet-50", .layers = resnet_50},
      {.name = "mobilenet-v2", .title = "MobileNetV2", .layers = mobilenet_v2},
      {.name = "vit-b-16", .title = "ViT-B/16", .layers = vit_b_16},
      {.name = "bert-base", .title = "BERT-base", .takes_tokens = true, .layers = bert_base},
      {.name = "gpt-2", .title = "GPT-2", .takes_tokens = true, .decodes = true, .layers = gpt_2},
      {.name = "llama-3-8b", .title = "Llama 3 8B", .takes_tokens = true, .decodes = true, .layers = llama_3_8b},
  };
  return all;
}

const BuiltInNetwork& built_in_named(std::string_view name) {
  // Elsewhere they are resnet50 and mobilenet_v2.
  const auto plain = [](std::string_view text) { return replaced(replaced(lower(text), "-", ""), "_", ""); };
  const auto named = [&](const BuiltInNetwork& network) { return plain(network.name) == plain(name); };
  if (const BuiltInNetwork* found = first_where(built_in_networks(), named)) return *found;
  fail("unknown_network", "There is no network \"{name}\"; use one of {known}",
       {{"name", excerpt(name)}, {"known", name_list(built_in_networks())}}, "network");
}

Network built_in_network(std::string_view name, const Pass& pass) {
  const BuiltInNetwork& entry = built_in_named(name);
  validate(pass);
  Pass taken{.batch = pass.batch};
  if (entry.takes_tokens) taken.tokens = pass.tokens;
  if (entry.decodes) taken.phase = pass.phase;
  return Network(entry.layers(taken), NetworkName{entry.name, taken});
}

}  // namespace loopnest::inline catalog
