#include "api/hardware_codec.hpp"

#include <algorithm>

#include "api/codec_parts.hpp"
#include "base/names.hpp"

namespace loopnest::inline api {
namespace {

constexpr std::size_t max_axes = 3 * max_levels;
constexpr std::size_t max_sizes = 64;  // for a tuning to try at one level

Json encode_study(std::string_view task, const Study& study) {
  Json json = versioned().set("task", task);
  if (const auto* network = std::get_if<Network>(&study.work)) {
    add_network(json, *network);
  } else {
    json.set("workload", encode(std::get<Workload>(study.work)));
  }
  add_setting(json, study.arch, study.dataflow, study.options);
  return json;
}

Study decode_study(const Field& field) {
  Study study;
  decode_setting(field, study.arch, study.dataflow, study.options);
  refuse_both(field, "workload", "layers");
  refuse_both(field, "workload", "network");
  if (field.find("layers") || field.find("network")) {
    study.work = decode_network(field);
  } else {
    study.work = decode_workload(field["workload"]);
  }
  return study;
}

// A list of whole numbers, of which there is at least one.
template <typename Decode>
std::vector<Count> decode_counts(const std::optional<Field>& field, std::size_t most, Decode decode) {
  if (!field) return {};
  std::vector<Count> counts = decode_list(*field, decode, most);
  if (counts.empty()) {
    fail("no_values", "{field} has no values; give at least one", {{"field", field->path()}}, field->path());
  }
  return counts;
}

void add_counts(Json& json, std::string_view key, const std::vector<Count>& counts) {
  if (!counts.empty()) json.set(key, Json::array(counts));
}

Json encode_value(Knob knob, const KnobValue& value) {
  if (knob != Knob::shape) return value.value;
  return std::to_string(value.value) + "x" + std::to_string(value.cols);
}

KnobValue decode_shape(const Field& field) {
  std::string text = lower(field.text());
  constexpr std::string_view times = "×";
  if (const std::size_t at = text.find(times); at != std::string::npos) text.replace(at, times.size(), "x");
  const std::vector<std::string_view> sides = split(text, 'x');
  const auto side = [&](std::size_t at) {
    const Count size = sides.size() == 2 ? whole_number(trimmed(sides[at])).value_or(0) : 0;
    if (size >= 1 && size <= max_size) return size;
    fail("shape_syntax", "\"{text}\" is not an array's shape; write rows x columns, like 16x16",
         {{"text", excerpt(field.text())}}, field.path());
  };
  return {side(0), side(1)};
}

SweepAxis decode_axis(const std::string& name, const Field& values) {
  const std::size_t dot = name.rfind('.');
  const auto knob = std::ranges::find(knob_names, lower(dot == std::string::npos ? "" : name.substr(dot + 1)));
  if (knob == knob_names.end()) {
    fail("sweep_unknown_knob", "\"{name}\" cannot vary; write a level and bytes, rows, cols or shape, like RF.bytes",
         {{"name", excerpt(name)}}, values.path());
  }
  SweepAxis axis{.level = name.substr(0, dot), .knob = static_cast<Knob>(knob - knob_names.begin())};
  for (const Field& value : values.items(max_points)) {
    if (axis.knob == Knob::shape) {
      axis.values.push_back(decode_shape(value));
    } else {
      axis.values.push_back({axis.knob == Knob::bytes ? decode_bytes(value) : value.whole(1, max_size)});
    }
  }
  return axis;
}

Json encode_point(const SweepPoint& point, const SweepRequest& request, std::size_t index) {
  const std::vector<KnobValue> values = point_values(request, index);
  Json named = Json::object();
  for (std::size_t i = 0; i < values.size(); ++i) {
    named.set(request.vary[i].name(), encode_value(request.vary[i].knob, values[i]));
  }
  Json json = Json::object()
                  .set("values", std::move(named))
                  .set("on_chip_bytes", encode_count(point.on_chip_bytes))
                  .set("pareto", point.pareto);
  if (!point.error) return encode(point.total, request.study.arch, std::move(json));
  if (!point.layer.empty()) json.set("layer", point.layer);
  return std::move(json).set("error", encode(*point.error));
}

Json encode_machine(const TunedMachine& machine) {
  Json bytes = Json::object();
  for (const Level& level : machine.arch.levels) {
    if (level.bytes) bytes.set(level.name, *level.bytes);
  }
  return encode(machine.total, machine.arch,
                Json::object()
                    .set("arch", encode(machine.arch))
                    .set("bytes", std::move(bytes))
                    .set("rf_levels", machine.rf_levels)
                    .set("on_chip_bytes", encode_count(on_chip_bytes(machine.arch))));
}

TunedMachine decode_machine(const Field& field) {
  TunedMachine machine{.arch = decode_arch(field["arch"]), .rf_levels = field["rf_levels"].whole()};
  machine.total = decode_total(field, machine.arch);
  return machine;
}

}  // namespace

Json encode(const std::vector<SweepAxis>& vary) {
  Json json = Json::object();
  for (const SweepAxis& axis : vary) {
    json.set(axis.name(),
             Json::array(axis.values, [&](const KnobValue& value) { return encode_value(axis.knob, value); }));
  }
  return json;
}

std::vector<SweepAxis> decode_vary(const Field& field) {
  std::vector<SweepAxis> vary;
  for (const auto& [name, values] : field.members(max_axes)) vary.push_back(decode_axis(name, values));
  return vary;
}

Json encode(const SweepRequest& request) {
  return encode_study("sweep", request.study).set("vary", encode(request.vary));
}

SweepRequest decode_sweep_request(const Field& field) {
  field.allow({"version", "task", "workload", "layers", "network", "arch", "dataflow", "search", "vary"});
  return {decode_study(field), decode_vary(field["vary"])};
}

Json encode(const SweepResult& result, const SweepRequest& request) {
  Json points = Json::array();
  for (std::size_t i = 0; i < result.points.size(); ++i) points.push(encode_point(result.points[i], request, i));
  return versioned()
      .set("best_point", result.best ? Json(static_cast<Count>(*result.best)) : Json())
      .set("warnings", encode_messages(result.warnings))
      .set("points", std::move(points));
}

SweepResult read_result(std::string_view json, const SweepRequest& request) {
  const Json reply = parse_result(json);
  const Field field(reply);
  SweepResult result{.warnings = decode_messages(field["warnings"])};
  if (const auto best = field.find("best_point")) result.best = static_cast<std::size_t>(best->whole());
  for (const Field& item : field["points"].items()) {
    SweepPoint point{.on_chip_bytes = item["on_chip_bytes"].number(), .pareto = item["pareto"].flag()};
    if (const auto layer = item.find("layer")) point.layer = layer->text();
    if (const auto error = item.find("error")) {
      point.error = decode_message(*error);
    } else {
      point.total = decode_total(item, request.study.arch);
    }
    result.points.push_back(std::move(point));
  }
  return result;
}

Json encode(const TuneRequest& request) {
  Json json = encode_study("tune", request.study);
  if (request.max_on_chip_bytes) json.set("max_on_chip_bytes", *request.max_on_chip_bytes);
  if (request.rf_levels != TuneRequest{}.rf_levels) add_counts(json, "rf_levels", request.rf_levels);
  add_counts(json, "rf_bytes", request.rf_bytes);
  add_counts(json, "sram_bytes", request.sram_bytes);
  return json;
}

TuneRequest decode_tune_request(const Field& field) {
  field.allow({"version", "task", "workload", "layers", "network", "arch", "dataflow", "search", "max_on_chip_bytes",
               "rf_levels", "rf_bytes", "sram_bytes"});
  TuneRequest request{.study = decode_study(field),
                      .rf_bytes = decode_counts(field.find("rf_bytes"), max_sizes, decode_bytes),
                      .sram_bytes = decode_counts(field.find("sram_bytes"), max_sizes, decode_bytes)};
  if (const auto budget = field.find("max_on_chip_bytes")) request.max_on_chip_bytes = decode_bytes(*budget);
  if (const auto levels = field.find("rf_levels")) {
    request.rf_levels = decode_counts(levels, 2, [](const Field& item) { return item.whole(1, 2); });
  }
  return request;
}

Json encode(const TuneResult& result, const TuneRequest& /*request*/) {
  return versioned()
      .set("gain", result.gain ? Json(*result.gain) : Json())
      .set("optimal", result.optimal)
      .set("machines", result.machines)
      .set("settled", result.settled)
      .set("warnings", encode_messages(result.warnings))
      .set("current", result.current ? encode_machine(*result.current) : Json())
      .set("best", result.best ? encode_machine(*result.best) : Json())
      .set("by_rf_levels", Json::array(result.by_rf_levels, encode_machine));
}

TuneResult read_result(std::string_view json, const TuneRequest& /*request*/) {
  const Json reply = parse_result(json);
  const Field field(reply);
  TuneResult result{.machines = field["machines"].whole(),
                    .settled = field["settled"].whole(),
                    .optimal = field["optimal"].flag(),
                    .warnings = decode_messages(field["warnings"])};
  if (const auto gain = field.find("gain")) result.gain = gain->number();
  if (const auto current = field.find("current")) result.current = decode_machine(*current);
  if (const auto best = field.find("best")) result.best = decode_machine(*best);
  result.by_rf_levels = decode_list(field["by_rf_levels"], decode_machine);
  return result;
}

Json encode(const TrafficRequest& request) {
  Json json = encode_study("traffic", request.study);
  add_counts(json, "bytes", request.bytes);
  return json;
}

TrafficRequest decode_traffic_request(const Field& field) {
  field.allow({"version", "task", "workload", "layers", "network", "arch", "dataflow", "search", "bytes"});
  return {decode_study(field), decode_counts(field.find("bytes"), max_points, decode_bytes)};
}

Json encode(const TrafficResult& result, const TrafficRequest& request) {
  const auto encode_size = [&](const TrafficPoint& point) {
    Json json = Json::object().set("bytes", point.bytes);
    if (point.error) return std::move(json).set("error", encode(*point.error));
    return std::move(json)
        .set("words", encode_count(point.words))
        .set("ratio", point.words / result.compulsory_words)
        .set("optimal", point.optimal);
  };
  return versioned()
      .set("level", request.study.arch.levels[1].name)
      .set("compulsory_words", encode_count(result.compulsory_words))
      .set("points", Json::array(result.points, encode_size));
}

TrafficResult read_result(std::string_view json, const TrafficRequest& /*request*/) {
  const Json reply = parse_result(json);
  const Field field(reply);
  TrafficResult result{.compulsory_words = field["compulsory_words"].number()};
  for (const Field& item : field["points"].items()) {
    TrafficPoint point{.bytes = item["bytes"].whole()};
    if (const auto error = item.find("error")) {
      point.error = decode_message(*error);
    } else {
      point.words = item["words"].number();
      point.optimal = item["optimal"].flag();
    }
    result.points.push_back(std::move(point));
  }
  return result;
}

}  // namespace loopnest::inline api
