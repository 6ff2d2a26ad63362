#include "catalog/network.hpp"

#include <map>
#include <utility>

#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline catalog {
namespace {

TensorId operand_named(const Workload& workload, const std::string& name, const std::string& path) {
  std::vector<std::string> operands;
  std::vector<TensorId> named;
  for (TensorId tensor = 0; tensor < workload.output(); ++tensor) {
    operands.push_back(workload.tensors[tensor].name);
    if (names_tensor(workload, name, tensor)) named.push_back(tensor);
  }
  if (named.size() == 1) return named[0];
  fail("reads_unknown_tensor", "\"{tensor}\" does not name one operand of the layer; use input, or one of {known}",
       {{"tensor", excerpt(name)}, {"known", joined(operands)}}, path);
}

}  // namespace

std::vector<Edge> edges_of(const std::vector<Layer>& layers) {
  std::vector<Edge> edges;
  std::map<std::string_view, std::size_t> latest;
  for (std::size_t reader = 0; reader < layers.size(); ++reader) {
    for (const auto& [tensor, name] : layers[reader].reads) {
      const std::string path = item_path("layers", reader) + ".reads." + excerpt(tensor);
      const auto writer = latest.find(name);
      if (writer == latest.end()) {
        fail("reads_unknown_layer", "No layer before {reader} is called \"{name}\"; name an earlier one",
             {{"reader", excerpt(layers[reader].name)}, {"name", excerpt(name)}}, path);
      }
      edges.push_back({writer->second, reader, operand_named(layers[reader].workload, tensor, path)});
    }
    latest[layers[reader].name] = reader;
  }
  return edges;
}

Phase phase_named(std::string_view name, const std::string& path) {
  if (const std::size_t at = index_of(phase_names, lower(name)); at < phase_names.size()) return static_cast<Phase>(at);
  fail("unknown_phase", "There is no phase \"{name}\"; use prefill or decode", {{"name", excerpt(name)}}, path);
}

void validate(const Pass& pass) {
  check_amount("batch", pass.batch, "batch");
  check_amount("tokens", pass.tokens, "tokens");
}

void check_layer_count(std::size_t layers) {
  if (layers > max_layers) {
    fail("too_many_layers", "A network may have at most {max} layers; split it, or give equal layers one count",
         {{"max", static_cast<Count>(max_layers)}}, "layers");
  }
}

Network::Network(std::vector<Layer> layers, std::optional<NetworkName> built_in) : built_in_(std::move(built_in)) {
  if (layers.empty()) fail("no_layers", "The network has no layers; give it at least one", {}, "layers");
  check_layer_count(layers.size());
  for (std::size_t at = 0; at < layers.size(); ++at) {
    check_amount("count", layers[at].count, item_path("layers", at) + ".count");
  }
  edges_of(layers);
  layers_ = std::make_shared<const std::vector<Layer>>(std::move(layers));
}

const std::vector<Layer>& Network::layers() const {
  static const std::vector<Layer> none;
  return layers_ ? *layers_ : none;
}

double Network::macs() const {
  return sum_of(layers(), [](const Layer& layer) { return real(layer.workload.macs()) * real(layer.count); });
}

bool Network::operator==(const Network& other) const {
  return built_in_ == other.built_in_ && (layers_ == other.layers_ || layers() == other.layers());
}

}  // namespace loopnest::inline catalog
