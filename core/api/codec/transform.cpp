#include "api/codec/transform.hpp"

#include <algorithm>

#include "api/codec/request_fields.hpp"

namespace loopnest::inline api {

Json encode(const TransformStep& step) { return write_fields(step); }

void decode(const Field& field, TransformStep& step) {
  allow_every_kind(field, step);
  step.op = static_cast<StepOp>(field["op"].choice(step_op_names));
  read_into(field, step);
}

Json encode(const std::vector<TransformStep>& steps) { return write_value(steps); }

std::vector<TransformStep> decode_steps(const Field& field) {
  std::vector<TransformStep> steps;
  read_value(field, steps, {.most = max_transform_steps});
  return steps;
}

Json encode(const TransformRequest& request) { return encode_request("transform", request); }

TransformRequest decode_transform_request(const Field& field) {
  check_version(field);
  return decode_request<TransformRequest>(field);
}

void list_fields(NestStatement& statement, auto& field) {
  field("text", statement.text);
  field("line", statement.line);
  field("iterators", statement.iterators);
}

void list_fields(ScheduleLoop& loop, auto& field) {
  field("id", loop.id);
  field("schedule", loop.schedule);
  field("parallelism", loop.parallelism, {.names = parallelism_names});
}

void list_fields(ScheduleNode& node, auto& field) {
  field("kind", node.kind, {.names = schedule_kind_names});
  field("depth", node.depth);
  field("statements", node.statements);
  field("loops", node.loops, {.written = node.kind == ScheduleKind::band});
  field("text", node.text, {.written = node.kind == ScheduleKind::mark});
}

void list_fields(Dependence& dependence, auto& field) {
  field("kind", dependence.kind, {.names = dependence_kind_names});
  field("from", dependence.from);
  field("to", dependence.to);
  field("array", dependence.array);
  field("relation", dependence.relation);
  field("distance", dependence.distance);
  field("reduction", dependence.reduction);
  field("violated", dependence.violated);
}

void list_fields(StatementInstance& instance, auto& field) {
  field("statement", instance.statement);
  field("iterators", instance.iterators);
}

void list_fields(Violation& violation, auto& field) {
  field("step", violation.step);
  field("kind", violation.kind, {.names = dependence_kind_names});
  field("first", violation.first);
  field("second", violation.second);
  field("array", violation.array);
  field("index", violation.index);
  field("parameters", violation.parameters);
  field("reduction", violation.reduction);
}

// A message, with the facts beside it.
Json encode(const Violation& violation, const TransformResult& result) {
  return add_fields(encode(violation_message(violation, result)), violation);
}

void decode(const Field& field, Violation& violation, const TransformResult& /*result*/) {
  read_into(field, violation);
}

void list_legality(StepVerdict& verdict, auto& field, const TransformResult& result) {
  field.derived("legal", !verdict.violation);
  field("violation", verdict.violation, {}, result);
}

void list_fields(StepVerdict& verdict, auto& field, const TransformResult& result) {
  field("made", verdict.made);
  list_legality(verdict, field, result);
}

void list_fields(IterationPoint& point, auto& field) {
  field("statement", point.statement);
  field("iterators", point.iterators);
  field("time", point.time);
}

void list_fields(IterationArrow& arrow, auto& field) {
  field("from", arrow.from);
  field("to", arrow.to);
  field("dependence", arrow.dependence);
}

void list_fields(IterationSpace& space, auto& field) {
  field("side", space.side);
  field("cut", space.cut);
  field("parameters", space.parameters);
  field("points", space.points);
  field("arrows", space.arrows);
}

void list_fields(TransformResult& result, auto& field) {
  StepVerdict last = result.steps.empty() ? StepVerdict{} : result.steps.back();
  list_legality(last, field, result);
  field("code", result.code);
  field("program", result.program);
  field("tree", result.tree);
  const auto id_of = [](const ScheduleLoop& loop) { return Json(loop.id); };
  if (field.writing) field.derived("loops", Json::array(schedule_loops(result), id_of));
  field("nodes", result.nodes);
  field("statements", result.statements);
  field("dependences", result.dependences);
  field.derived("violated", static_cast<Count>(std::ranges::count_if(result.dependences, &Dependence::violated)));
  field("steps", result.steps, {}, result);
  field("warnings", result.warnings);
  field("space", result.space);
}

Json encode(const TransformResult& result, const TransformRequest& /*request*/) {
  return add_fields(versioned(), result);
}

TransformResult read_result(std::string_view json, const TransformRequest& /*request*/) {
  return read_listed_result<TransformResult>(json);
}

}  // namespace loopnest::inline api
