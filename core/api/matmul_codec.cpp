#include "api/matmul_codec.hpp"

#include "api/chip_codec.hpp"
#include "api/codec_parts.hpp"
#include "api/network_codec.hpp"

namespace loopnest::inline api {
namespace {

constexpr double tera = 1e12;

Json encode_setting(std::string_view task, const Chip& chip, const MatmulTypes& types) {
  return versioned().set("task", task).set("chip", encode(chip)).set("dtypes", encode(types));
}

template <typename Request>
Request decode_chip_and_types(const Field& field) {
  check_version(field);
  const auto chip = field.find("chip");
  const auto types = field.find("dtypes");
  return {.chip = chip ? decode_chip(*chip) : chip_preset(),
          .types = types ? decode_matmul_types(*types) : MatmulTypes{}};
}

Json encode_matmul(std::string_view task, const MatmulRequest& request) {
  Json json = encode_setting(task, request.chip, request.types).set("workload", encode(request.workload));
  if (request.plan) json.set("plan", encode(*request.plan));
  return json;
}

MatmulRequest decode_matmul(const Field& field) {
  auto request = decode_chip_and_types<MatmulRequest>(field);
  request.workload = decode_workload(field["workload"]);
  if (const auto plan = field.find("plan")) request.plan = decode_plan(*plan);
  return request;
}

Json encode_shape(const GemmShape& shape) {
  return Json::object().set("G", shape.g).set("M", shape.m).set("N", shape.n).set("K", shape.k);
}

// `plan`, `seconds` and `bound`.
Json encode_times(const MatmulPlan& plan, const MatmulSeconds& seconds, Json into = Json::object()) {
  return std::move(into)
      .set("plan", encode(plan))
      .set("seconds", Json::object()
                          .set("cube", seconds.cube)
                          .set("l2", seconds.l2)
                          .set("gm", seconds.gm)
                          .set("reduce", seconds.reduce)
                          .set("total", seconds.total))
      .set("bound", name_of(seconds.bound(), matmul_bound_names));
}

Json encode_brief(const PlanScore& score, Json into = Json::object()) {
  return encode_times(score.plan, score.seconds, std::move(into))
      .set("fits", score.fits())
      .set("tasks", score.tasks)
      .set("waves", score.waves)
      .set("last_wave", score.last_wave)
      .set("tflops", score.flops_per_second / tera)
      .set("utilization", score.utilization);
}

Json encode_score(const PlanScore& score) {
  Json buffers = Json::object();
  for (const BufferUse& use : score.buffers) {
    buffers.set(use.name, Json::object().set("bytes", encode_count(use.bytes())).set("capacity", use.capacity));
  }
  const auto encode_move = [](const TileMove& move) {
    return Json::object()
        .set("rows", move.rows)
        .set("row_bytes", encode_count(move.row_bytes))
        .set("efficiency", move.efficiency);
  };
  return encode_brief(score, versioned())
      .set("depth", score.depth)
      .set("buffers", std::move(buffers))
      .set("moves", Json::object().set("A", encode_move(score.moves[0])).set("B", encode_move(score.moves[1])))
      .set("bytes", Json::object()
                        .set("l2_read", encode_count(score.l2_read_bytes))
                        .set("l2_write", encode_count(score.l2_write_bytes))
                        .set("gm", encode_count(score.gm_bytes)))
      .set("problems", encode_messages(score.problems))
      .set("warnings", encode_messages(score.warnings))
      .set("warning_count", static_cast<Count>(score.warnings.size()));
}

// Scoring is quick, so a reader takes only the plan.
BestPlan read_best(const Field& field, const Chip& chip, const MatmulTypes& types, const GemmShape& shape) {
  return {score_plan(chip, types, shape, decode_plan(field["plan"])), field["optimal"].flag()};
}

}  // namespace

Json encode(const MatmulTypes& types) {
  return Json::object().set("A", dtype_name(types.a)).set("B", dtype_name(types.b)).set("C", dtype_name(types.c));
}

MatmulTypes decode_matmul_types(const Field& field) {
  const auto named = [](const Field& name) { return dtype_named(name.text(), name.path()); };
  if (field.is_text()) return {named(field), named(field), named(field)};
  field.allow({"A", "B", "C"});
  MatmulTypes types;
  if (const auto name = field.find("A")) types.a = named(*name);
  if (const auto name = field.find("B")) types.b = named(*name);
  if (const auto name = field.find("C")) types.c = named(*name);
  return types;
}

Json encode(const MatmulPlan& plan) {
  return Json::object().set("tm", plan.tm).set("tn", plan.tn).set("tk", plan.tk).set("split_k", plan.split_k);
}

MatmulPlan decode_plan(const Field& field) {
  field.allow({"tm", "tn", "tk", "split_k"});
  const auto split = field.find("split_k");
  return {field["tm"].whole(), field["tn"].whole(), field["tk"].whole(), split ? split->whole() : 1};
}

Json encode(const MatmulRequest& request) { return encode_matmul("matmul", request); }

MatmulRequest decode_matmul_request(const Field& field) {
  field.allow({"version", "task", "chip", "dtypes", "workload", "plan"});
  return decode_matmul(field);
}

Json encode(const MatmulResult& result, const MatmulRequest& /*request*/) {
  const MatmulRoofline& roofline = result.roofline;
  return encode_score(result.score)
      .set("shape", encode_shape(result.shape))
      .set("ratio", result.score.seconds.total / result.best.score.seconds.total)
      .set("best", encode_brief(result.best.score).set("optimal", result.best.optimal))
      .set("roofline", Json::object()
                           .set("seconds", roofline.seconds)
                           .set("peak_tflops", roofline.peak_flops / tera)
                           .set("intensity", roofline.intensity)
                           .set("ridge", roofline.ridge))
      .set("notes", encode_messages(result.notes));
}

MatmulResult read_result(std::string_view json, const MatmulRequest& request) {
  const Json reply = parse_result(json);
  const Field field(reply);
  const GemmShape shape = gemm_shape(request.workload);
  return {.shape = shape,
          .score = score_plan(request.chip, request.types, shape, decode_plan(field["plan"])),
          .best = read_best(field["best"], request.chip, request.types, shape),
          .roofline = matmul_roofline(request.chip, request.types, shape),
          .notes = decode_messages(field["notes"])};
}

Json encode(const MatmulSweepRequest& request) {
  Json json = encode_matmul("matmul_sweep", request.matmul);
  if (!request.m.empty()) json.set("m", Json::array(request.m));
  return json;
}

MatmulSweepRequest decode_matmul_sweep_request(const Field& field) {
  field.allow({"version", "task", "chip", "dtypes", "workload", "plan", "m"});
  MatmulSweepRequest request{decode_matmul(field)};
  if (const auto values = field.find("m")) {
    request.m = decode_list(*values, [](const Field& value) { return value.whole(); }, max_matmul_points);
  }
  return request;
}

Json encode(const MatmulSweepResult& result, const MatmulSweepRequest& /*request*/) {
  const auto encode_point = [](const MatmulSweepPoint& point) {
    Json json = encode_brief(point.best.score, Json::object().set("m", point.m))
                    .set("optimal", point.best.optimal)
                    .set("roofline_seconds", point.roofline_seconds);
    if (point.held) json.set("held", encode_brief(*point.held));
    return json;
  };
  return versioned().set("points", Json::array(result.points, encode_point));
}

MatmulSweepResult read_result(std::string_view json, const MatmulSweepRequest& request) {
  const Json reply = parse_result(json);
  const MatmulRequest& matmul = request.matmul;
  GemmShape shape = gemm_shape(matmul.workload);
  return {decode_list(Field(reply)["points"], [&](const Field& point) {
    shape.m = point["m"].whole(1, max_size);
    return sweep_point(matmul, shape, read_best(point, matmul.chip, matmul.types, shape));
  })};
}

Json encode(const MatmulNetworkRequest& request) {
  Json json = encode_setting("matmul_network", request.chip, request.types);
  add_network(json, request.network);
  return json;
}

MatmulNetworkRequest decode_matmul_network_request(const Field& field) {
  field.allow({"version", "task", "chip", "dtypes", "layers", "network"});
  auto request = decode_chip_and_types<MatmulNetworkRequest>(field);
  request.network = decode_network(field);
  return request;
}

Json encode(const MatmulNetworkResult& result, const MatmulNetworkRequest& request) {
  Json layers = Json::array();
  auto given = request.network.layers().begin();
  for (const MatmulLayer& layer : result.layers) {
    Json json = Json::object().set("name", given->name).set("count", given->count);
    ++given;
    if (layer.error) {
      layers.push(std::move(json).set("error", encode(*layer.error)));
      continue;
    }
    json.set("shape", encode_shape(layer.shape)).set("optimal", layer.optimal);
    layers.push(encode_times(layer.plan, layer.seconds, std::move(json)));
  }
  Json by_bound = Json::object();
  for (std::size_t at = 0; at < matmul_bound_names.size(); ++at)
    by_bound.set(matmul_bound_names[at], result.seconds_by_bound[at]);
  return versioned()
      .set("total", Json::object()
                        .set("flops", encode_count(result.flops))
                        .set("seconds", result.seconds)
                        .set("seconds_by_bound", std::move(by_bound))
                        .set("utilization", result.utilization))
      .set("failed", result.failed)
      .set("notes", encode_messages(result.notes))
      .set("layers", std::move(layers));
}

MatmulNetworkResult read_result(std::string_view json, const MatmulNetworkRequest& request) {
  const Json reply = parse_result(json);
  const Field field(reply);
  const Field total = field["total"];
  MatmulNetworkResult result{.flops = total["flops"].number(),
                             .seconds = total["seconds"].number(),
                             .utilization = total["utilization"].number(),
                             .failed = field["failed"].whole(),
                             .notes = decode_messages(field["notes"])};
  for (std::size_t at = 0; at < matmul_bound_names.size(); ++at) {
    result.seconds_by_bound[at] = total["seconds_by_bound"][matmul_bound_names[at]].number();
  }
  auto given = request.network.layers().begin();
  const auto read_layer = [&](const Field& item) -> MatmulLayer {
    const Workload& workload = (given++)->workload;
    if (const auto error = item.find("error")) return {.error = decode_message(*error)};
    const GemmShape shape = gemm_shape(workload);
    const BestPlan best = read_best(item, request.chip, request.types, shape);
    return {shape, best.score.plan, best.score.seconds, best.optimal};
  };
  result.layers = decode_list(field["layers"], read_layer, request.network.layers().size());
  return result;
}

}  // namespace loopnest::inline api
