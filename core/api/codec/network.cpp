// The codecs of a network, and of the task "network".
#include "api/codec/request_fields.hpp"
#include "api/codec/study.hpp"
#include "base/names.hpp"
#include "catalog/built_in_networks.hpp"
#include "study/groups/handovers.hpp"
#include "study/groups/spans.hpp"

namespace loopnest::inline api {

// All but the layers.
void list_fields(NetworkResult& result, auto& field, const Arch& arch) {
  field("total", result.total, {}, arch);
  field.derived("shapes", static_cast<Count>(result.shapes.size()));
  field("failed", result.failed);
  field("pending", result.pending);
  field("warnings", result.warnings);
  field("fused", result.fused, {}, CostAs::energy);
}

namespace {

Layer decode_layer(const Field& field, std::size_t index) {
  Layer layer{.name = "layer " + std::to_string(index + 1)};
  within(field, [&] { read_into(field, layer); });
  return layer;
}

Json encode_layer_result(const NetworkResult& result, const NetworkRequest& request, std::size_t index) {
  Layer layer = request.layer(index);
  if (!request.fuse) layer = {layer.name, layer.workload, layer.count};  // its edges play no part
  const ShapeResult& shape = result.layer(index);
  Json json = request.brief ? Json::object() : write_fields(layer);
  if (shape.first_layer != index) {
    json.set("same_as", static_cast<Count>(shape.first_layer));
    if (request.brief) return json;
  }
  if (shape.error) json.set("error", encode(*shape.error));
  if (!shape.result) return json;
  const Mapping& mapping = shape.result->best.mapping;
  if (request.brief) {
    json.set("optimal", shape.result->optimal);
    if (!shape.slice) json.set("least", shape.result->least).set("lower_bound", shape.result->lower_bound);
    return std::move(json).set("best",
                               Json::object().set("mapping", mapping_text(mapping, layer.workload, request.arch)));
  }
  json.set("dataflow", encode(dataflow_of(mapping, request.arch), layer.workload));
  if (!shape.slice) return add_fields(std::move(json), *shape.result, layer.workload, request.arch);
  json.set("optimal", shape.result->optimal);
  return std::move(json).set("best", encode(PlanStep{*shape.slice, shape.result->best}, request.arch));
}

// By layer; none for one that runs alone.
std::vector<std::optional<Workload>> fused_slices(const NetworkResult& result, const NetworkRequest& request) {
  std::vector<std::optional<Workload>> slices(request.network.layers().size());
  if (!result.fused) return slices;
  const auto handovers = network_handovers(request.network, request.im2col);
  for (const LayerGroup& group : result.fused->groups) {
    const Chain chain = chain_of({group.first, group.steps}, handovers,
                                 [&](std::size_t layer) { return request.layer(layer).workload; });
    Fusion fusion;
    for (const auto& [dim, bound] : group.shared) fusion.shared.push_back({chain.steps[0].dim_named(dim, {}), bound});
    for (const auto& [layer, tensor] : group.resident) {
      const std::size_t step = layer - group.first;
      fusion.resident.push_back({step, index_of(chain.steps.at(step).tensors, tensor, &Tensor::name)});
    }
    std::size_t layer = group.first;
    for (Workload& slice : fused_steps(chain, request.arch, fusion)) slices[layer++] = std::move(slice);
  }
  return slices;
}

}  // namespace

Json encode(const std::vector<Layer>& layers) { return write_value(layers); }

std::vector<Layer> decode_layers(const Field& field) {
  std::size_t index = 0;
  return mapped(field.items(max_layers), [&](const Field& item) { return decode_layer(item, index++); });
}

Json encode(const Network& network, ByLayers /*form*/) { return encode(network.layers()); }
void decode(const Field& field, Network& network, ByLayers /*form*/) { network = Network(decode_layers(field)); }

Json encode(const Network& network, ByName /*form*/) {
  const NetworkName built_in = network.built_in().value_or(NetworkName{});
  return built_in.pass == Pass{} ? Json(built_in.name) : write_fields(built_in);
}

void decode(const Field& field, Network& network, ByName /*form*/) {
  const auto [name, pass] = field.is_text() ? NetworkName{field.text()} : read_fields<NetworkName>(field);
  network = built_in_network(name, pass);
}

Json encode(const std::string& dataflow, ForAnyLayer /*form*/) { return dataflow; }

void decode(const Field& field, std::string& dataflow, ForAnyLayer /*form*/) {
  if (!field.is_object()) return read_value(field, dataflow);
  const auto parts =
      mapped(field.members(max_levels), [](const auto& one) { return one.first + ": " + one.second.text(); });
  dataflow = parts.empty() ? "any" : joined(parts, "; ");
}

Json encode(const NetworkRequest& request) { return encode_request("network", request); }
NetworkRequest decode_network_request(const Field& field) { return decode_request<NetworkRequest>(field); }

std::string result_text(const NetworkResult& result, const NetworkRequest& request) {
  constexpr std::string_view ending = "]}";
  std::string text = add_fields(versioned(), result, request.arch).set("layers", Json::array()).text();
  text.resize(text.size() - ending.size());
  for (std::size_t index = 0; index < result.shape_of.size(); ++index) {
    text.append(index > 0 ? "," : "").append(encode_layer_result(result, request, index).text());
  }
  text += ending;
  return text;
}

NetworkResult read_result(std::string_view json, const NetworkRequest& request) {
  const Json reply = parse_result(json);
  const Field field = Field(reply).as_result();
  auto result = read_fields<NetworkResult>(field, request.arch);
  std::vector<std::optional<Workload>> slices = fused_slices(result, request);
  for (const Field& item : field["layers"].items(request.network.layers().size())) {
    const std::size_t index = result.shape_of.size();
    if (const auto first = item.find("same_as")) {
      result.shape_of.push_back(
          result.shape_of[static_cast<std::size_t>(first->whole(0, static_cast<Count>(index) - 1))]);
      continue;
    }
    ShapeResult shape{.first_layer = index, .slice = std::move(slices[index])};
    if (const auto error = item.find("error")) shape.error = decode_message(*error);
    if (shape.slice) {
      shape.result.emplace().optimal = item["optimal"].flag();
      decode(item["best"], shape.result->best, *shape.slice, request.arch);
    } else if (item.find("best")) {
      shape.result = read_fields<SearchResult>(item, request.layer(index).workload, request.arch);
    }
    result.shape_of.push_back(result.shapes.size());
    result.shapes.push_back(std::move(shape));
  }
  return result;
}

}  // namespace loopnest::inline api
