// The codecs of the tasks about matrix multiplies on a chip.
#include "api/codec/npu.hpp"
#include "api/codec/request_fields.hpp"

namespace loopnest::inline api {
namespace {

constexpr double tera = 1e12;

Json encode_shape(const GemmShape& shape) {
  return Json::object().set("G", shape.g).set("M", shape.m).set("N", shape.n).set("K", shape.k);
}

// `plan`, `seconds` and `bound`.
Json encode_times(const MatmulPlan& plan, const MatmulSeconds& seconds, Json into = Json::object()) {
  return std::move(into)
      .set("plan", write_fields(plan))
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
      .set("problems", write_value(score.problems))
      .set("warnings", write_value(score.warnings))
      .set("warning_count", static_cast<Count>(score.warnings.size()));
}

// Scoring is quick, so a reader takes only the plan.
BestPlan read_best(const Field& field, const Chip& chip, const MatmulTypes& types, const GemmShape& shape) {
  return {score_plan(chip, types, shape, read_fields<MatmulPlan>(field["plan"])), field["optimal"].flag()};
}

}  // namespace

Json encode(Dtype dtype) { return dtype_name(dtype); }
void decode(const Field& field, Dtype& dtype) { dtype = dtype_named(field.text(), field.path()); }

Json encode(const MatmulTypes& types) { return write_fields(types); }

void decode(const Field& field, MatmulTypes& types) {
  if (!field.is_text()) return read_into(field, types);
  for (Dtype* dtype : {&types.a, &types.b, &types.c}) decode(field, *dtype);
}

Json encode(const MatmulRequest& request) { return encode_request("matmul", request); }
Json encode(const MatmulSweepRequest& request) { return encode_request("matmul_sweep", request); }
Json encode(const MatmulNetworkRequest& request) { return encode_request("matmul_network", request); }

MatmulRequest decode_matmul_request(const Field& field) { return decode_request<MatmulRequest>(field); }
MatmulSweepRequest decode_matmul_sweep_request(const Field& field) { return decode_request<MatmulSweepRequest>(field); }

MatmulNetworkRequest decode_matmul_network_request(const Field& field) {
  return decode_request<MatmulNetworkRequest>(field);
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
      .set("notes", write_value(result.notes));
}

MatmulResult read_result(std::string_view json, const MatmulRequest& request) {
  const Json reply = parse_result(json);
  const Field field(reply);
  const GemmShape shape = gemm_shape(request.workload);
  return {.shape = shape,
          .score = score_plan(request.chip, request.types, shape, read_fields<MatmulPlan>(field["plan"])),
          .best = read_best(field["best"], request.chip, request.types, shape),
          .roofline = matmul_roofline(request.chip, request.types, shape),
          .notes = mapped(field["notes"].items(), decode_message)};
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
  return {mapped(Field(reply)["points"].items(), [&](const Field& point) {
    shape.m = point["m"].whole(1, max_size);
    return sweep_point(matmul, shape, read_best(point, matmul.chip, matmul.types, shape));
  })};
}

// The sums over the layers, as an object of their own.
struct MatmulSums {};

void list_fields(MatmulNetworkResult& result, auto& field, MatmulSums /*form*/) {
  field("flops", result.flops, {.whole = true});
  field("seconds", result.seconds);
  field("seconds_by_bound", result.seconds_by_bound, {.names = matmul_bound_names});
  field("utilization", result.utilization);
}

// All but the layers.
void list_fields(MatmulNetworkResult& result, auto& field) {
  field("total", result, {}, MatmulSums{});
  field("failed", result.failed);
  field("notes", result.notes);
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
  return add_fields(versioned(), result).set("layers", std::move(layers));
}

MatmulNetworkResult read_result(std::string_view json, const MatmulNetworkRequest& request) {
  const Json reply = parse_result(json);
  const Field field = Field(reply).as_result();
  auto result = read_fields<MatmulNetworkResult>(field);
  auto given = request.network.layers().begin();
  const auto read_layer = [&](const Field& item) -> MatmulLayer {
    const Workload& workload = (given++)->workload;
    if (const auto error = item.find("error")) return {.error = decode_message(*error)};
    const GemmShape shape = gemm_shape(workload);
    const BestPlan best = read_best(item, request.chip, layer_types(request.types, workload), shape);
    return {shape, best.score.plan, best.score.seconds, best.optimal};
  };
  result.layers = mapped(field["layers"].items(request.network.layers().size()), read_layer);
  return result;
}

}  // namespace loopnest::inline api
