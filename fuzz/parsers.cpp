#include "parsers.hpp"

#include <array>
#include <functional>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

#include "api/codec.hpp"
#include "api/codec/file.hpp"
#include "api/run.hpp"
#include "api/task.hpp"
#include "app/lessons/lesson.hpp"
#include "app/saved/saved_state.hpp"
#include "base/names.hpp"
#include "catalog/presets.hpp"
#include "formats/import.hpp"
#include "formats/onnx/onnx.hpp"
#include "formats/onnx/outline.hpp"
#include "model/workload.hpp"
#include "npu/vector/axes.hpp"
#include "npu/vector/statement.hpp"
#include "study/groups/handovers.hpp"
#include "transform/c/parser.hpp"

namespace loopnest {
namespace {

// Enough to leave a job's set-up, and little enough to try many inputs a second.
constexpr Count work_per_input = 2'000;

// What the product wrote, it must read: here a refusal is a fault too.
void require(const char* claim, const std::function<bool()>& holds) {
  try {
    if (!holds()) throw std::logic_error(claim);
  } catch (const Error& error) {
    throw std::logic_error(std::string(claim) + ": " + error.what());
  }
}

void read_request(std::string_view input) {
  static const TaskTable tasks = all_tasks();
  RequestJob job(tasks, input);
  job.advance(work_per_input);
  const std::string result = job.result();
  require("a result is JSON",
          [&] { return result.size() > max_json_bytes || parse_json(result, 1, result_limits).text()[0] == '{'; });
  if (job.failed()) throw Error({});
}

// A link's checksum stops nearly every mutation, so the state inside it is tried bare too.
void read_link(std::string_view input) {
  const State state = input.starts_with('{') ? parse_state(input) : parse_link(input);
  require("a state's link opens it", [&] { return parse_link(link_fragment(state)) == state; });
}

void read_dataflow_or_mapping(std::string_view input) {
  static const Workload gemm = make_gemm({{"M", 8}, {"N", 8}, {"K", 8}});
  static const Workload numbered = make_einsum("O[k1,k] += I[k1,m] * W[m,k]", {{"K1", 4}, {"K", 4}, {"M", 4}});
  const Arch& arch = arch_preset("lecture");
  const Workload& workload = input.size() % 2 == 0 ? gemm : numbered;
  if (input.find('|') != std::string_view::npos || input.find(':') == std::string_view::npos) {
    const Dataflow dataflow = parse_dataflow(input, workload);
    unrollings_by_level(dataflow, arch);
    const std::string text = dataflow_text(dataflow, workload);
    require("a dataflow reads back", [&] { return dataflow_text(parse_dataflow(text, workload), workload) == text; });
    return;
  }
  const Evaluation evaluation = evaluate(workload, arch, parse_mapping(input, workload, arch));
  require("a mapping reads back", [&] {
    const std::string text = mapping_text(evaluation.mapping, workload, arch);
    return evaluate(workload, arch, parse_mapping(text, workload, arch)).total_pj == evaluation.total_pj;
  });
}

void read_einsum(std::string_view input) {
  const Workload workload = parse_statement(input);
  require("a statement reads back", [&] { return parse_statement(statement(workload)) == workload; });
}

void read_vector_statement(std::string_view input) {
  VectorStatement statement{.text = std::string(input)};
  for (const std::string& axis : parse_vector_statement(input).axes)
    statement.dims.emplace_back(axis, 1 + (axis[0] % 4));
  const AxisChoice choice = choose_axes({statement}).choice;
  require("a kernel has both kinds of axes", [&] { return !choice.split.empty() && !choice.tiling.empty(); });
}

// A form feed parts several files, so that a Timeloop problem can have its base.
std::vector<SourceFile> files_in(std::string_view input) {
  std::vector<SourceFile> files;
  for (const std::string_view text : split(input, '\f')) {
    files.push_back({files.empty() ? "layers" : "base.yaml", std::string(text)});
  }
  return files;
}

void read_machine(std::string_view input) {
  const MachineResult result = import_machine({files_in(input)});
  require("a machine reads back", [&] { return read_result(encode(result).text(), MachineRequest{}) == result; });
  if (!result.mapping) return;
  const Count cycles = evaluate(result.layer(), result.arch, *result.mapping).cycles;
  const ExportResult files = export_timeloop({"layer", result.layer(), result.arch, result.mapping});
  if (std::ranges::count(files.warnings, "export_padded", &Message::code) > 0) return;
  require("its export takes as long", [&] {
    const MachineResult again = import_machine({{{"export", files.problem + files.architecture + files.mapping}}});
    return evaluate(again.layer(), again.arch, *again.mapping).cycles == cycles;
  });
}

void read_files(std::string_view input) {
  const ImportResult result = import_network({files_in(input)});
  for (const Layer& layer : result.network.layers()) {
    require("a layer reads back", [&] {
      const Json json = encode(layer.workload);
      return decode_workload(Field(json)).macs() == layer.workload.macs();
    });
  }
}

// Whole, so that the reader finds the outline itself.
void read_onnx(std::string_view input) {
  std::istringstream file{std::string(input)};
  const Pass pass{.batch = 2, .tokens = 3};
  const ImportResult result = import_onnx({{onnx_outline("model.onnx", bytes_of(file))}, pass});
  require("the two ends of each edge agree", [&] { return !network_handovers(result.network, true).empty(); });
  require("the layers read back",
          [&] { return read_result(encode(result).text(), ImportRequest{}).network == result.network; });
}

void read_lesson(std::string_view input) { parse_lesson(input); }

bool is_syntax_error(const Message& error) {
  return error.code == "c_expected" || error.code == "c_operand_missing" || error.code == "c_ends_early" ||
         error.code == "c_nested_assignment";
}

// A statement's text, put back in loops of its own, must still be one statement.
void read_c(std::string_view input) {
  const Kernel kernel = parse_kernel(input);
  for (const KernelStatement& statement : kernel.statements) {
    const std::string text = statement_text(statement, statement.iterators);
    std::string source = "for (int fuzzed = 0; fuzzed < 1; fuzzed++)";
    for (const std::string& name : statement.iterators) {
      source += fill_in(" for (int {i} = 0; {i} < 2; {i}++)", {{"i", name}});
    }
    std::optional<Kernel> again;
    try {
      again = parse_kernel(source + text);
    } catch (const Error& error) {
      // Without the declarations, a constant is a symbolic size, and may no longer be a factor.
      require("a statement is printed as C", [&] { return !is_syntax_error(error.detail()); });
      continue;
    }
    require("a statement reads back", [&] { return again->statements.size() == 1; });
  }
}

constexpr auto rows = std::to_array<FuzzedParser>({
    {"requests", read_request},
    {"links", read_link},
    {"dataflows", read_dataflow_or_mapping},
    {"einsum", read_einsum},
    {"vectors", read_vector_statement},
    {"importers", read_files},
    {"machines", read_machine},
    {"onnx", read_onnx},
    {"c", read_c},
    {"lessons", read_lesson},
});

}  // namespace

std::span<const FuzzedParser> fuzzed_parsers() { return rows; }

bool accepts(const FuzzedParser& parser, std::string_view input) {
  try {
    parser.read(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace loopnest
