#include "transform/request.hpp"

#include "base/names.hpp"

namespace loopnest::inline transform {

std::vector<ScheduleLoop> schedule_loops(const TransformResult& result) {
  std::vector<ScheduleLoop> loops;
  for (const ScheduleNode& node : result.nodes) append(loops, node.loops);
  return loops;
}

std::string instance_text(const StatementInstance& instance, const TransformResult& result) {
  std::vector<std::string> values = result.statements.at(instance.statement).iterators;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] += " = " + std::to_string(instance.iterators.at(i));
  return statement_name(instance.statement) + (values.empty() ? "" : "(" + joined(values) + ")");
}

std::string element_text(const Violation& violation) {
  std::string text = violation.array;
  for (const Count index : violation.index) text += "[" + std::to_string(index) + "]";
  return text;
}

Message violation_message(const Violation& violation, const TransformResult& result) {
  const MessageArgs args{{"first", instance_text(violation.first, result)},
                         {"second", instance_text(violation.second, result)},
                         {"element", element_text(violation)}};
  if (violation.kind == DependenceKind::flow) {
    return message("violation_flow", "{first} writes {element} and {second} reads it, but the read now comes first",
                   args);
  }
  if (violation.kind == DependenceKind::anti) {
    return message("violation_anti",
                   "{first} reads {element} and {second} overwrites it, but the write now comes first", args);
  }
  return message("violation_output",
                 "{first} writes {element} and {second} overwrites it, but they now run the other way round", args);
}

std::string step_text(const TransformStep& step) {
  std::vector<std::string> words{std::string(step_op_names[static_cast<std::size_t>(step.op)])};
  append(words, step.loops);
  for (const Count size : step.sizes) words.push_back(std::to_string(size));
  if (takes_by(step.op)) words.push_back(std::to_string(step.by));
  if (!step.text.empty()) words.push_back(step.text);
  return joined(words, " ");
}

}  // namespace loopnest::inline transform
