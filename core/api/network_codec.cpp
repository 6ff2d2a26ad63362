#include "api/network_codec.hpp"

#include "api/codec_parts.hpp"
#include "base/names.hpp"
#include "catalog/built_in_networks.hpp"

namespace loopnest::inline api {
namespace {

Json encode_layer(const Layer& layer) {
  return Json::object().set("name", layer.name).set("count", layer.count).set("workload", encode(layer.workload));
}

Layer decode_layer(const Field& field, std::size_t index) {
  field.allow({"name", "workload", "count"});
  const auto name = field.find("name");
  const auto count = field.find("count");
  Layer layer{.name = name ? name->text() : "layer " + std::to_string(index + 1),
              .count = count ? count->whole(1, max_size) : 1};
  try {
    layer.workload = decode_workload(field["workload"]);
  } catch (const Error& error) {
    // The model knows of one workload, and counts its paths from there.
    Message detail = error.detail();
    if (!detail.path.starts_with(field.path())) detail.path = field.path() + "." + detail.path;
    throw Error(std::move(detail));
  }
  return layer;
}

Json encode_name(const NetworkName& built_in) {
  const auto& [name, pass] = built_in;
  if (pass == Pass{}) return name;
  Json json = Json::object().set("name", name);
  if (pass.batch != Pass{}.batch) json.set("batch", pass.batch);
  if (pass.tokens != Pass{}.tokens) json.set("tokens", pass.tokens);
  if (pass.phase != Pass{}.phase) json.set("phase", phase_name(pass.phase));
  return json;
}

Network decode_built_in(const Field& field) {
  if (field.is_text()) return built_in_network(field.text());
  field.allow({"name", "batch", "tokens", "phase"});
  const Pass pass = decode_pass(field);
  return built_in_network(field["name"].text(), pass);
}

std::string decode_dataflow_text(const Field& field) {
  if (!field.is_object()) return field.text();
  std::vector<std::string> parts;
  for (const auto& [level, text] : field.members(max_levels)) parts.push_back(level + ": " + text.text());
  return parts.empty() ? "any" : joined(parts, "; ");
}

Json encode_layer_result(const NetworkResult& result, const NetworkRequest& request, std::size_t index) {
  const Layer& layer = request.network.layers()[index];
  const ShapeResult& shape = result.layer(index);
  Json json = request.brief ? Json::object() : encode_layer(layer);
  if (shape.first_layer != index) {
    json.set("same_as", static_cast<Count>(shape.first_layer));
    if (request.brief) return json;
  }
  if (shape.error) json.set("error", encode(*shape.error));
  if (!shape.result) return json;
  const Mapping& mapping = shape.result->best.mapping;
  if (request.brief) {
    return std::move(json)
        .set("optimal", shape.result->optimal)
        .set("least", shape.result->least)
        .set("lower_bound", shape.result->lower_bound)
        .set("best", Json::object().set("mapping", mapping_text(mapping, layer.workload, request.arch)));
  }
  json.set("dataflow", encode(dataflow_of(mapping, request.arch), layer.workload));
  add_search_result(json, *shape.result, layer.workload, request.arch);
  return json;
}

Json encode_summary(const NetworkResult& result, const Arch& arch) {
  return versioned()
      .set("total", encode(result.total, arch))
      .set("shapes", static_cast<Count>(result.shapes.size()))
      .set("failed", result.failed)
      .set("pending", result.pending)
      .set("warnings", encode_messages(result.warnings));
}

}  // namespace

Json encode(const std::vector<Layer>& layers) { return Json::array(layers, encode_layer); }

std::vector<Layer> decode_layers(const Field& field) {
  const std::vector<Field> items = field.items(max_layers);
  std::vector<Layer> layers;
  layers.reserve(items.size());
  for (const Field& item : items) layers.push_back(decode_layer(item, layers.size()));
  return layers;
}

void add_network(Json& request, const Network& network) {
  if (network.built_in()) {
    request.set("network", encode_name(*network.built_in()));
  } else {
    request.set("layers", encode(network.layers()));
  }
}

Network decode_network(const Field& request) {
  const auto named = request.find("network");
  if (!named) return Network(decode_layers(request["layers"]));
  refuse_both(request, "network", "layers");
  return decode_built_in(*named);
}

void add_setting(Json& request, const Arch& arch, const std::string& dataflow, const SearchOptions& options) {
  request.set("arch", encode(arch)).set("dataflow", dataflow).set("search", encode(options));
}

void decode_setting(const Field& request, Arch& arch, std::string& dataflow, SearchOptions& options) {
  check_version(request);
  arch = arch_in(request);
  if (const auto field = request.find("dataflow")) dataflow = decode_dataflow_text(*field);
  if (const auto field = request.find("search")) options = decode_options(*field);
}

Json encode(const Total& total, const Arch& arch, Json into) {
  Json parts = Json::object().set("MAC", total.mac_pj).set("array", total.array_pj);
  for (LevelId level = 0; level < total.level_pj.size(); ++level)
    parts.set(arch.levels[level].name, total.level_pj[level]);
  return std::move(into)
      .set("macs", encode_count(total.macs))
      .set("energy_pj", total.energy_pj)
      .set("pj_per_mac", total.pj_per_mac())
      .set("energy_parts_pj", std::move(parts))
      .set("cycles", encode_count(total.cycles))
      .set("pe_cycles", encode_count(total.pe_cycles))
      .set("utilization", total.utilization())
      .set("throughput", total.throughput)
      .set("optimal", total.optimal);
}

Total decode_total(const Field& field, const Arch& arch) {
  const Field parts = field["energy_parts_pj"];
  Total total{.macs = field["macs"].number(),
              .energy_pj = field["energy_pj"].number(),
              .mac_pj = parts["MAC"].number(),
              .array_pj = parts["array"].number(),
              .cycles = field["cycles"].number(),
              .pe_cycles = field["pe_cycles"].number(),
              .throughput = field["throughput"].number(),
              .optimal = field["optimal"].flag()};
  total.level_pj.reserve(arch.levels.size());
  for (const Level& level : arch.levels) total.level_pj.push_back(parts[level.name].number());
  return total;
}

Json encode(const NetworkRequest& request) {
  Json json = versioned().set("task", "network");
  add_network(json, request.network);
  add_setting(json, request.arch, request.dataflow, request.options);
  if (request.brief) json.set("brief", true);
  return json;
}

NetworkRequest decode_network_request(const Field& field) {
  field.allow({"version", "task", "layers", "network", "arch", "dataflow", "search", "brief"});
  NetworkRequest request;
  decode_setting(field, request.arch, request.dataflow, request.options);
  request.network = decode_network(field);
  if (const auto brief = field.find("brief")) request.brief = brief->flag();
  return request;
}

Json encode(const NetworkResult& result, const NetworkRequest& request) {
  Json layers = Json::array();
  for (std::size_t index = 0; index < result.shape_of.size(); ++index) {
    layers.push(encode_layer_result(result, request, index));
  }
  return encode_summary(result, request.arch).set("layers", std::move(layers));
}

std::string result_text(const NetworkResult& result, const NetworkRequest& request) {
  constexpr std::string_view ending = "]}";
  std::string text = encode_summary(result, request.arch).set("layers", Json::array()).text();
  text.resize(text.size() - ending.size());
  for (std::size_t index = 0; index < result.shape_of.size(); ++index) {
    text.append(index > 0 ? "," : "").append(encode_layer_result(result, request, index).text());
  }
  text += ending;
  return text;
}

NetworkResult read_result(std::string_view json, const NetworkRequest& request) {
  const Json reply = parse_result(json);
  const Field field(reply);
  NetworkResult result{.total = decode_total(field["total"], request.arch),
                       .failed = field["failed"].whole(),
                       .pending = field["pending"].whole(),
                       .warnings = decode_messages(field["warnings"])};
  const std::vector<Layer>& layers = request.network.layers();
  for (const Field& item : field["layers"].items(layers.size())) {
    const std::size_t index = result.shape_of.size();
    if (const auto first = item.find("same_as")) {
      result.shape_of.push_back(
          result.shape_of[static_cast<std::size_t>(first->whole(0, static_cast<Count>(index) - 1))]);
      continue;
    }
    ShapeResult shape{.first_layer = index};
    if (const auto error = item.find("error")) shape.error = decode_message(*error);
    if (item.find("best")) shape.result = read_search_result(item, layers[index].workload, request.arch);
    result.shape_of.push_back(result.shapes.size());
    result.shapes.push_back(std::move(shape));
  }
  return result;
}

}  // namespace loopnest::inline api
