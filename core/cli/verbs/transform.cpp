// `loopnest transform`: a loop nest in C and steps in; its tree, dependences, verdicts and new C out.

#include "api/codec/transform.hpp"
#include "cli/files.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/verbs.hpp"
#include "transform/transform.hpp"

namespace loopnest::inline cli {
namespace {

std::vector<std::string> words_of(std::string text) {
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == '\t'; }, ' ');
  std::vector<std::string_view> words = split(text, ' ');
  std::erase(words, "");
  return {words.begin(), words.end()};
}

std::string op_name(const std::string& word) {
  std::string op = lower(word);
  std::ranges::replace(op, '-', '_');
  return op;
}

// "tile i j 32 32", "skew t i 1" or "mark i any text", as JSON, so that it is checked as a request's step is.
Json step_json(const std::string& text) {
  std::vector<std::string> words = words_of(ascii_punctuation(text));
  const std::string op = words.empty() ? "" : op_name(words.front());
  Json step = Json::object().set("op", op);
  if (op == "mark" && words.size() > 2) {
    step.set("text", joined({words.begin() + 2, words.end()}, " "));
    words.resize(2);
  }
  Json loops = Json::array();
  std::vector<std::string> numbers;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (is_letter(words[i].front()) || words[i].front() == '_') {
      loops.push(words[i]);
    } else {
      numbers.push_back(words[i]);
    }
  }
  step.set("loops", std::move(loops));
  if (op == "tile") return std::move(step).set("sizes", Json::array(numbers, number));
  return numbers.empty() ? std::move(step) : std::move(step).set("by", number(joined(numbers, " ")));
}

// Without quotes a step arrives as several words, of which the first is its name.
std::vector<std::string> whole_steps(const std::vector<std::string>& arguments) {
  std::vector<std::string> steps;
  for (const std::string& argument : arguments) {
    const bool continues = words_of(argument).size() == 1 && !contains(step_op_names, op_name(argument));
    if (continues && !steps.empty()) {
      steps.back().append(" ").append(argument);
    } else {
      steps.push_back(argument);
    }
  }
  return steps;
}

// Makes an error about the field "steps[1].by" speak of the step as it was typed.
void name_typed_step(Message& error, const std::vector<std::string>& steps) {
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::string path = item_path("steps", i);
    if (!error.path.starts_with(path)) continue;
    if (error.code == "missing_field") error.text = "it needs a number after its loops";
    if (error.code == "unknown_field" || error.code == "unexpected_field") error.text = "it takes no number";
    for (const auto& [field, words] : {std::pair{".op", "its name"}, {".by", "its number"}, {".sizes[", "a size"}}) {
      if (error.text.starts_with(path + field)) error.text.replace(0, error.path.size(), words);
    }
    error.text = std::format("Step {}, '{}': {}", i + 1, excerpt(steps[i]), error.text);
  }
}

std::string violation_text(const Violation& violation, const TransformResult& result) {
  const auto sizes =
      mapped(violation.parameters, [](const auto& size) { return size.first + " = " + std::to_string(size.second); });
  return violation_message(violation, result).text + (sizes.empty() ? "" : " (with " + joined(sizes) + ")") +
         (violation.reduction ? ". That only reorders a reduction, whose rounding may change" : "");
}

Table tree_table(const TransformResult& result) {
  Table table{{left("Schedule tree"), left("Runs"), left("Counts or does")}};
  for (const ScheduleNode& node : result.nodes) {
    const std::string indent = repeated("  ", node.depth);
    std::string label = indent + std::string(name_of(node.kind, schedule_kind_names));
    if (node.kind == ScheduleKind::band) {
      for (const auto& [id, schedule, parallelism] : node.loops) {
        table.rows.push_back(
            {label.append(" ").append(id), std::string(name_of(parallelism, parallelism_names)), schedule});
        label = indent + "    ";
      }
    } else if (node.kind == ScheduleKind::leaf) {
      for (const std::size_t statement : node.statements) {
        table.rows.push_back({indent + statement_name(statement), "", result.statements[statement].text});
      }
    } else {
      table.rows.push_back({label, "", node.text});
    }
  }
  return table;
}

Table dependence_table(const TransformResult& result) {
  Table table{{left("Dependence"), left("Kind"), left("On"), left("Distance"), left("Remark")}};
  for (const Dependence& dependence : result.dependences) {
    std::vector<std::string> remarks;
    if (dependence.reduction) remarks.emplace_back("reduction");
    if (dependence.violated) remarks.emplace_back("violated");
    table.rows.push_back({statement_name(dependence.from) + " → " + statement_name(dependence.to),
                          std::string(name_of(dependence.kind, dependence_kind_names)), dependence.array,
                          dependence.distance.empty() ? "" : "(" + joined(dependence.distance) + ")", joined(remarks)});
  }
  return table;
}

Table step_table(const TransformResult& result, const TransformRequest& request) {
  Table table{{"#", left("Step"), left("New loops"), left("The order after it")}};
  for (std::size_t i = 0; i < result.steps.size(); ++i) {
    const auto& [violation, made] = result.steps[i];
    table.rows.push_back({std::to_string(i + 1), step_text(request.steps[i]), joined(made),
                          violation ? "illegal: " + violation_text(*violation, result) : "legal"});
  }
  return table;
}

void run_steps(const Flags& flags, const std::vector<std::string>& steps) {
  const TransformRequest request{.source = read_text(flags.source),
                                 .steps = read_as("steps", Json::array(steps, step_json), decode_steps)};
  if (flags.print_request) return print_json(encode(request));
  const TransformResult result = solve<TransformJob>(request);
  if (flags.json) return print_json(encode(result, request));
  if (flags.only || flags.csv) {
    if (flags.csv) print_csv(dependences_data(result));
    if (flags.only) std::cout << (flags.only == "code" ? result.program : result.tree);
    if (!result.legal()) std::cerr << "Illegal: " << violation_text(*result.steps.back().violation, result) << "\n";
    return print_notes(std::cerr, result.warnings);
  }
  std::cout << tree_table(result) << "\n";
  if (result.dependences.empty()) {
    std::cout << "  No dependences\n\n";
  } else {
    std::cout << dependence_table(result) << "\n";
  }
  if (!result.steps.empty()) std::cout << step_table(result, request) << "\n";
  std::cout << result.code;
  print_notes(std::cout, result.warnings);
}

}  // namespace

void transform_verb(const Flags& flags) {
  const std::vector<std::string> steps = whole_steps(flags.steps);
  amending_errors([&] { run_steps(flags, steps); }, [&](Message& error) { name_typed_step(error, steps); });
}

}  // namespace loopnest::inline cli
