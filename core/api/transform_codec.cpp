#include "api/transform_codec.hpp"

#include <algorithm>

#include "api/codec_parts.hpp"
#include "api/iterations_codec.hpp"

namespace loopnest::inline api {
namespace {

constexpr std::size_t max_step_loops = 64;
constexpr Count max_space_side = 64;

Json encode_step(const TransformStep& step) {
  Json json = Json::object().set("op", name_of(step.op, step_op_names)).set("loops", Json::array(step.loops));
  if (step.op == StepOp::tile) json.set("sizes", Json::array(step.sizes));
  if (takes_by(step.op)) json.set("by", step.by);
  if (step.op == StepOp::mark) json.set("text", step.text);
  return json;
}

TransformStep decode_step(const Field& field) {
  field.allow({"op", "loops", "sizes", "by", "text"});
  TransformStep step{.op = static_cast<StepOp>(field["op"].choice(step_op_names)),
                     .loops = decode_texts(field["loops"], max_step_loops)};
  if (step.op == StepOp::tile) {
    field.allow({"op", "loops", "sizes"});
    step.sizes = decode_list(field["sizes"], [](const Field& size) { return size.whole(1, max_size); }, max_step_loops);
  } else if (takes_by(step.op)) {
    field.allow({"op", "loops", "by"});
    step.by = field["by"].whole(-max_size, max_size);
  } else if (step.op == StepOp::mark) {
    field.allow({"op", "loops", "text"});
    if (const auto text = field.find("text")) step.text = text->text();
  } else {
    field.allow({"op", "loops"});
  }
  return step;
}

Json encode_nest_statement(const NestStatement& statement) {
  return Json::object()
      .set("text", statement.text)
      .set("line", statement.line)
      .set("iterators", Json::array(statement.iterators));
}

NestStatement decode_nest_statement(const Field& field) {
  return {field["text"].text(), field["line"].whole(), decode_texts(field["iterators"])};
}

Json encode_loop(const ScheduleLoop& loop) {
  return Json::object()
      .set("id", loop.id)
      .set("schedule", loop.schedule)
      .set("parallelism", name_of(loop.parallelism, parallelism_names));
}

ScheduleLoop decode_loop(const Field& field) {
  return {field["id"].text(), field["schedule"].text(),
          static_cast<Parallelism>(field["parallelism"].choice(parallelism_names))};
}

Json encode_node(const ScheduleNode& node) {
  Json json = Json::object()
                  .set("kind", name_of(node.kind, schedule_kind_names))
                  .set("depth", encode_index(node.depth))
                  .set("statements", Json::array(node.statements, encode_index));
  if (node.kind == ScheduleKind::band) json.set("loops", Json::array(node.loops, encode_loop));
  if (node.kind == ScheduleKind::mark) json.set("text", node.text);
  return json;
}

ScheduleNode decode_node(const Field& field) {
  ScheduleNode node{.kind = static_cast<ScheduleKind>(field["kind"].choice(schedule_kind_names)),
                    .depth = decode_index(field["depth"]),
                    .statements = decode_list(field["statements"], decode_index)};
  if (const auto loops = field.find("loops")) node.loops = decode_list(*loops, decode_loop);
  if (const auto text = field.find("text")) node.text = text->text();
  return node;
}

Json encode_dependence(const Dependence& dependence) {
  return Json::object()
      .set("kind", name_of(dependence.kind, dependence_kind_names))
      .set("from", encode_index(dependence.from))
      .set("to", encode_index(dependence.to))
      .set("array", dependence.array)
      .set("relation", dependence.relation)
      .set("distance", Json::array(dependence.distance))
      .set("reduction", dependence.reduction)
      .set("violated", dependence.violated);
}

Dependence decode_dependence(const Field& field) {
  return {.kind = static_cast<DependenceKind>(field["kind"].choice(dependence_kind_names)),
          .from = decode_index(field["from"]),
          .to = decode_index(field["to"]),
          .array = field["array"].text(),
          .relation = field["relation"].text(),
          .distance = decode_texts(field["distance"]),
          .reduction = field["reduction"].flag(),
          .violated = field["violated"].flag()};
}

Json encode_instance(const StatementInstance& instance) {
  return Json::object()
      .set("statement", encode_index(instance.statement))
      .set("iterators", Json::array(instance.iterators));
}

StatementInstance decode_instance(const Field& field) {
  return {decode_index(field["statement"]), decode_numbers(field["iterators"])};
}

// A message, with the facts beside it.
Json encode_violation(const Violation& violation, const TransformResult& result) {
  return encode(violation_message(violation, result))
      .set("step", encode_index(violation.step))
      .set("kind", name_of(violation.kind, dependence_kind_names))
      .set("first", encode_instance(violation.first))
      .set("second", encode_instance(violation.second))
      .set("array", violation.array)
      .set("index", Json::array(violation.index))
      .set("parameters", encode(violation.parameters))
      .set("reduction", violation.reduction);
}

Violation decode_violation(const Field& field) {
  return {.step = decode_index(field["step"]),
          .kind = static_cast<DependenceKind>(field["kind"].choice(dependence_kind_names)),
          .first = decode_instance(field["first"]),
          .second = decode_instance(field["second"]),
          .array = field["array"].text(),
          .index = decode_numbers(field["index"]),
          .parameters = decode_named_values(field["parameters"]),
          .reduction = field["reduction"].flag()};
}

void add_verdict(Json& json, const StepVerdict& verdict, const TransformResult& result) {
  json.set("legal", !verdict.violation);
  if (verdict.violation) json.set("violation", encode_violation(*verdict.violation, result));
}

StepVerdict decode_verdict(const Field& field) {
  StepVerdict verdict{.made = decode_texts(field["made"])};
  if (const auto violation = field.find("violation")) verdict.violation = decode_violation(*violation);
  return verdict;
}

}  // namespace

Json encode(const std::vector<TransformStep>& steps) { return Json::array(steps, encode_step); }

std::vector<TransformStep> decode_steps(const Field& field) {
  return decode_list(field, decode_step, max_transform_steps);
}

Json encode(const TransformRequest& request) {
  Json json = versioned().set("task", "transform").set("source", request.source).set("steps", encode(request.steps));
  if (request.space) json.set("space", *request.space);
  return json;
}

TransformRequest decode_transform_request(const Field& field) {
  check_version(field);
  field.allow({"version", "task", "source", "steps", "space"});
  TransformRequest request{.source = field["source"].text()};
  if (const auto steps = field.find("steps")) request.steps = decode_steps(*steps);
  if (const auto space = field.find("space")) request.space = space->whole(1, max_space_side);
  return request;
}

Json encode(const TransformResult& result, const TransformRequest& /*request*/) {
  Json json = versioned();
  add_verdict(json, result.steps.empty() ? StepVerdict{} : result.steps.back(), result);
  const auto encode_verdict = [&](const StepVerdict& verdict) {
    Json step = Json::object().set("made", Json::array(verdict.made));
    add_verdict(step, verdict, result);
    return step;
  };
  json.set("code", result.code)
      .set("program", result.program)
      .set("tree", result.tree)
      .set("loops", Json::array(schedule_loops(result), [](const ScheduleLoop& loop) { return Json(loop.id); }))
      .set("nodes", Json::array(result.nodes, encode_node))
      .set("statements", Json::array(result.statements, encode_nest_statement))
      .set("dependences", Json::array(result.dependences, encode_dependence))
      .set("violated", static_cast<Count>(std::ranges::count_if(result.dependences, &Dependence::violated)))
      .set("steps", Json::array(result.steps, encode_verdict))
      .set("warnings", encode_messages(result.warnings));
  if (result.space) json.set("space", encode(*result.space));
  return json;
}

TransformResult read_result(std::string_view json, const TransformRequest& /*request*/) {
  const Json reply = parse_result(json);
  const Field field(reply);
  TransformResult result{.code = field["code"].text(),
                         .program = field["program"].text(),
                         .tree = field["tree"].text(),
                         .statements = decode_list(field["statements"], decode_nest_statement),
                         .nodes = decode_list(field["nodes"], decode_node),
                         .dependences = decode_list(field["dependences"], decode_dependence),
                         .steps = decode_list(field["steps"], decode_verdict),
                         .warnings = decode_messages(field["warnings"])};
  if (const auto space = field.find("space")) result.space = decode_iteration_space(*space);
  return result;
}

}  // namespace loopnest::inline api
