// A network: named layers, each of which runs some number of times.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "model/workload.hpp"

namespace loopnest::inline catalog {

inline constexpr std::size_t max_layers = 10'000;

struct Layer {
  std::string name;  // any text; names may repeat
  Workload workload;
  Count count = 1;
  // For a tensor's name or role, the nearest earlier layer of this name, whose output it is. Only work on single
  // elements or a softmax may lie between them.
  Named<std::string> reads;
  bool kept = false;  // something that is no layer needs its output too, such as a shortcut
  bool operator==(const Layer&) const = default;
};

void list_fields(Layer& layer, auto& field) {
  field("name", layer.name);
  field("workload", layer.workload, {.required = true, .last = true});
  list_fields(layer.workload.elements, field);
  field("weightless", layer.workload.weightless, {.written = layer.workload.weightless});
  field("count", layer.count, {.range = any_size});
  field("reads", layer.reads, {.most = max_tensors, .written = !layer.reads.empty()});
  field("kept", layer.kept, {.written = layer.kept});
}

struct Edge {
  std::size_t writer = 0;
  std::size_t reader = 0;
  TensorId tensor = 0;  // of the reader
};

// In the order of their readers. Throws Error for a name that is no earlier layer, or no operand.
std::vector<Edge> edges_of(const std::vector<Layer>& layers);

enum class Phase : std::uint8_t { prefill, decode };

// "prefill" or "decode".
inline constexpr std::array<std::string_view, 2> phase_names{"prefill", "decode"};

// In any letter case. An unknown name is an Error at `path`.
Phase phase_named(std::string_view name, const std::string& path);

// How much one forward pass works on. In decode, one new token of each sequence attends to `tokens`.
struct Pass {
  Count batch = 1;
  Count tokens = 512;
  Phase phase = Phase::prefill;
  bool operator==(const Pass&) const = default;
};

void list_fields(Pass& pass, auto& field, bool in_full = true) {
  field("batch", pass.batch, {.range = any_size, .written = in_full || pass.batch != Pass{}.batch});
  field("tokens", pass.tokens, {.range = any_size, .written = in_full || pass.tokens != Pass{}.tokens});
  field("phase", pass.phase, {.written = in_full || pass.phase != Pass{}.phase});
}

// Throws Error, at the path "batch" or "tokens", unless both are sizes.
void validate(const Pass& pass);

// What a request may say in place of the layers; see built_in_networks.hpp.
struct NetworkName {
  std::string name;
  Pass pass;
  bool operator==(const NetworkName&) const = default;
};

void list_fields(NetworkName& built_in, auto& field) {
  field("name", built_in.name, {.required = true});
  list_fields(built_in.pass, field, false);
}

// Copies share their layers, which never change, so copying a Network and comparing it with a copy take constant time.
class Network {
 public:
  Network() = default;  // no layers
  // Throws Error for no layers, more than max_layers, a count that is not a size, or as edges_of does.
  explicit Network(std::vector<Layer> layers, std::optional<NetworkName> built_in = std::nullopt);

  [[nodiscard]] const std::vector<Layer>& layers() const;
  [[nodiscard]] const std::optional<NetworkName>& built_in() const { return built_in_; }
  // Of all layers, times their counts. Exact up to 2^53.
  [[nodiscard]] double macs() const;
  bool operator==(const Network& other) const;

 private:
  std::shared_ptr<const std::vector<Layer>> layers_;
  std::optional<NetworkName> built_in_;
};

// Throws Error past max_layers, so that a reader can stop early.
void check_layer_count(std::size_t layers);

}  // namespace loopnest::inline catalog
