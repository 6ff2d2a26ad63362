#include "formats/timeloop/timeloop.hpp"

#include <doctest/doctest.h>

#include "formats/export.hpp"
#include "formats/timeloop/yaml.hpp"
#include "support/messages.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

constexpr const char* base_text = R"(ignored: &base
  instance: {C: 1, M: 1, R: 1, S: 1, P: 1, Q: 1, G: 1, X: 1, Hstride: 1, Wstride: 1, H: 1}
  shape:
    dimensions: [C, M, R, S, P, Q, G]
    coefficients: [{name: Wstride, default: 1}, {name: Hstride, default: 1}, {name: Hdilation, default: 3}]
    data-spaces:
    - {name: Weights, projection: [[[C]], [[M]], [[R]], [[S]], [[G]]]}
    - {name: Inputs, projection: [[[C]], [[S, Hdilation], [Q, Hstride]], [[R], [P, Wstride]], [[G]]]}
    - {name: Outputs, projection: [[[M]], [[Q]], [[P]], [[G]]], read-write: True}
)";

ImportResult read_problem(const std::string& text, const std::string& base = base_text) {
  Reading reading;
  const SourceFile file{"layers/conv1.prob.yaml", text};
  const SourceFile base_file{"base.yaml", base};
  const std::array bases{&base_file};
  read_timeloop(file, bases, reading);
  return std::move(reading).result(FileFormat::timeloop, {});
}

Workload workload_of(const std::string& text) { return read_problem(text).network.layers().front().workload; }

std::string problem_refusal(const std::string& text, const std::string& base = base_text) {
  return located(error_of([&] { read_problem(text, base); }));
}

std::string layer(const std::string& instance) {
  return "{{include_text('../base.yaml')}}\r\nproblem:\r\n  <<<: *base\r\n  instance: {" + instance + "}\r\n";
}

std::string shaped(const std::string& dims, const std::string& a, const std::string& b, const std::string& z,
                   const std::string& sizes) {
  return "problem:\n  shape:\n    dimensions: [" + dims + "]\n    data_spaces:\n    - {name: A, projection: [" + a +
         "]}\n    - {name: B, projection: [" + b + "]}\n    - {name: Z, read_write: true, projection: [" + z +
         "]}\n  instance: {" + sizes + "}";
}

TEST_CASE("without a shape, or with cnn_layer, a problem is a convolution") {
  const Workload conv = make_conv({{"K", 4}, {"P", 8}, {"R", 3}}, {.stride = {2, 1}, .dilation = {1, 5}});
  const std::string ones = "N: 1, C: 1, Q: 1, S: 1, ";
  CHECK(workload_of("arch: {}\nproblem: {" + ones + "K:\u00A04, P: 8, R: 3, Wstride: 2, Hdilation: 5}") == conv);
  CHECK(workload_of("\xEF\xBB\xBF---\nproblem:\n  shape: CNN-Layer\n  instance: {" + ones +
                    "k: 4, P: '8', R: 3, WStride: 2, Hdilation: 5}") == conv);
  const ImportResult sparse = read_problem("problem: {" + ones + "K: 4, P: 8, R: 1, Wpad: 2, " +
                                           "densities: {Inputs: 0.5, Weights: {density: 0.25}, Outputs: 0.5}}");
  CHECK(sparse.network.layers().front().workload.elements.density == Named<double>{{"I", 0.5}, {"W", 0.25}});
  CHECK(codes(sparse.warnings) == "density_ignored, key_ignored");
}

TEST_CASE("a GEMM may be Timeloop's own shape, or have bare dimensions for its axes") {
  const std::string sizes = "M: 64, N: 32, K: 16";
  CHECK(workload_of("problem:\n  shape: gemm_ABZ\n  instance: {" + sizes + "}") == gemm(64, 32, 16));
  CHECK(workload_of(shaped("M, N, K", "M, K", "K, N", "M, N", sizes)) == gemm(64, 32, 16));
}

TEST_CASE("a size or a coefficient that is not given is refused by name") {
  const auto text = [](const std::string& problem) { return error_of([&] { read_problem(problem); }).text; };
  CHECK(text("problem:\n  shape: cnn-layer\n  instance: {N: 1, K: 64, C: 32, P: 8, R: 3, S: 3}")
            .starts_with("layers/conv1.prob.yaml, line 3: the problem gives no value for Q;"));
  CHECK(text(shaped("M, N, K", "M, K", "K, N", "M, N", "N: 2")).find("no value for M, K;") != std::string::npos);
  std::string stepped = shaped("M", "[[M, Step]]", "M", "M", "M: 2");
  stepped.insert(stepped.find("    data_spaces"), "    coefficients: [{name: Step}]\n");
  CHECK(text(stepped).find("no value for Step;") != std::string::npos);
  CHECK(problem_refusal("problem: {M: 4, P: 8}") == "timeloop_m_for_k at layers/conv1.prob.yaml:1");
}

TEST_CASE("a transposed convolution is refused as one") {
  CHECK(problem_refusal(shaped("C, K, W, R", "C, K, R", "C, W", "K, [[W, 2], [R]]", "C: 8, K: 4, W: 10, R: 4")) ==
        "timeloop_transposed at layers/conv1.prob.yaml:7");
}

TEST_CASE("a layer merges recursively with its base, and its own values win in any letter case") {
  const ImportResult result = read_problem(layer("C: 3, M: 8, P: 5, Q: 6, R: 2, S: 7, HStride: 4"));
  const Workload conv =
      make_conv({{"K", 8}, {"C", 3}, {"P", 5}, {"Q", 6}, {"R", 2}, {"S", 7}}, {.stride = {1, 4}, .dilation = {1, 3}});
  CHECK(result.network.layers() == std::vector<Layer>{{"conv1", conv}});
  REQUIRE(codes(result.warnings) == "dimensions_renamed");
  CHECK(result.warnings[0].text.ends_with("M → K"));
  CHECK(workload_of(layer("G: 16")).dims.front() == Dimension{"G", 16});
  CHECK(timeloop_include(layer("")) == "../base.yaml");
  Reading reading;
  CHECK(error_of([&] { read_timeloop({"0.yaml", layer("")}, {}, reading); }).code == "timeloop_base_missing");
}

TEST_CASE("the projections, not the letters, tell what a problem is") {
  CHECK(workload_of(shaped("Rows, K, N", "[[Rows]], [[N]]", "[[K]], [[N]]", "[[K]], [[Rows]]",
                           "Rows: 2, K: 3, N: 4")) == gemm(2, 3, 4));
  CHECK(workload_of(shaped("M, N, K", "[[N]], [[K]]", "[[M]], [[K]]", "[[M]], [[N]]", "M: 2, N: 3, K: 4")) ==
        gemm(2, 3, 4));
  CHECK(workload_of(shaped("R, P, Idle", "[[R], [P]]", "[[R]]", "[[P]]", "R: 3, P: 16, Idle: 1")) ==
        make_einsum("Z[p] += A[r+p] * B[r]", {{"R", 3}, {"P", 16}}));
}

TEST_CASE("an error names the file and the line, in the layer or in its base") {
  CHECK(problem_refusal(layer("C: 0")) == "value_not_a_size at layers/conv1.prob.yaml:4");
  CHECK(problem_refusal(layer("C: 2, c: 3")) == "yaml_key_repeated at layers/conv1.prob.yaml:4");
  CHECK(problem_refusal(layer("C: {{ channels }}")) == "timeloop_template at layers/conv1.prob.yaml:4");
  CHECK(problem_refusal(layer("C: 2"), "ignored: &base\n  shape: gemm\n") == "timeloop_shape_unknown at base.yaml:2");
  CHECK(problem_refusal(layer("C: 2"), "other: &other {}") == "broken_yaml at layers/conv1.prob.yaml:3");
  CHECK(problem_refusal("problem:\n\tC: 2\n\tK: 2") == "yaml_tab at layers/conv1.prob.yaml:2");
  const auto code = [](const std::string& text) { return error_of([&] { read_problem(text); }).code; };
  CHECK(code("problem:\nC: 3") == "timeloop_no_problem");
  CHECK(code("problem: {version: 0.4}") == "timeloop_no_sizes");
  CHECK(code("problem: {shape: {dimensions: [M]}, M: 2}") == "timeloop_list_missing");
  CHECK(code(shaped("M", "[[M]]", "[[X]]", "[[M]]", "M: 2")) == "timeloop_dimension_unknown");
  CHECK(code(shaped("M, N", "[[M]]", "[[M]]", "[[M]]", "M: 1, N: 2")) == "timeloop_dimension_unused");
  CHECK(code(shaped("M", "[[M, Step]]", "[[M]]", "[[M]]", "M: 2")) == "timeloop_coefficient_unknown");
  CHECK(code(shaped("M", "[M]", "[[M]]", "[[M]]", "M: 2")) == "timeloop_projection");
  CHECK(code(shaped("M, N", "M, M", "N", "M", "M: 2, N: 2")) == "file_layer_refused");
}

TEST_CASE("YAML that nests or expands without end is refused") {
  std::string doubling = "a0: &a0 [x, x]\n";
  for (int step = 1; step < 40; ++step) {
    doubling += fill_in("a{n}: &a{n} [*a{m}, *a{m}]\n", {{"n", Count{step}}, {"m", Count{step - 1}}});
  }
  CHECK(problem_refusal(doubling).starts_with("yaml_too_large"));
  CHECK(problem_refusal("problem: " + std::string(100, '[') + std::string(100, ']')).starts_with("yaml_too_deep"));
  CHECK(workload_of("problem: &self {<<<: *self, shape: gemm_ABZ, M: 2, N: 1, K: 1}").macs() == 2);
}

TEST_CASE("a stray comma is a fault of syntax at its line, and empty documents are none") {
  CHECK(problem_refusal(",\nproblem: {C: 2}") == "broken_yaml at layers/conv1.prob.yaml:1");
  CHECK(problem_refusal("---\n{problem: {C: 2}},\n") == "broken_yaml at layers/conv1.prob.yaml:2");
  CHECK(workload_of("---\n---\nproblem: {shape: gemm_ABZ, M: 2, N: 1, K: 1}\n").macs() == 2);
}

TEST_CASE("an exported problem reads back as the same workload") {
  const Arch arch = arch_preset("lecture");
  for (const Workload& workload :
       {gemm(2, 3, 4), make_gemm({{"G", 5}, {"M", 2}, {"N", 3}, {"K", 4}}),
        make_conv({{"G", 2}, {"N", 3}, {"K", 4}, {"C", 5}, {"P", 6}, {"Q", 7}, {"R", 8}, {"S", 9}},
                  {.stride = {2, 3}, .dilation = {4, 5}})}) {
    CHECK(workload_of(export_timeloop({"layer", workload, arch}).problem) == workload);
  }
  Random random(6);
  for (int round = 0; round < 100; ++round) {
    Workload workload = random_einsum(random, 5);
    for (Dimension& dim : workload.dims) dim.size = random.between(2, 9);
    const Workload back = workload_of(export_timeloop({"layer", workload, arch}).problem);
    CAPTURE(statement(workload));
    CHECK(back.macs() == workload.macs());
    if (back.kind == WorkloadKind::einsum) CHECK(back == workload);
  }
}

ExportResult exported(const Workload& workload, const std::string& mapping) {
  Arch arch = arch_preset("lecture");
  arch.levels[2].keeps = {"weight"};
  return export_timeloop({"layer", workload, arch, parse_mapping(mapping, workload, arch)});
}

std::vector<Yaml> documents(const std::string& text) {
  return parse_yaml(text, [](Count line) { return FileLine{"export", line}; });
}

// A line for each directive, with its values in order.
std::string directives(const ExportResult& result) {
  std::string text;
  const std::vector<Yaml> parsed = documents(result.mapping);
  for (const Yaml& directive : parsed.front().find("mapping")->items) {
    for (const Yaml& value : directive.items) {
      text += value.text;
      for (const Yaml& item : value.items) text += item.text;
      text += "|";
    }
    text += "\n";
  }
  return text;
}

TEST_CASE("a mapping lists every factor, innermost first, with the columns on X") {
  CHECK(directives(exported(gemm(64, 32, 32), "DRAM: M2 N4; GB: K2 M4 M2 rows K16 M2 cols N8; RF: M2")) ==
        "DRAM|temporal|M=2 N=4 K=1|NMK|\nDRAM|dataspace|ABC||\n"
        "GB|temporal|M=8 N=1 K=2|MKN|\nPE|spatial|M=2 N=8 K=16|NMK|1|\nGB|dataspace|ABC||\n"
        "RF|temporal|M=2 N=1 K=1|MNK|\nRF|dataspace|B|AC|\n");
}

TEST_CASE("what Timeloop cannot express is refused or said") {
  CHECK(error_of([] { exported(gemm(4, 1, 1), "GB: rows M2 cols M2"); }).code == "export_both_sides");
  CHECK(error_of([] { exported(gemm(4, 2, 1), "GB: M2 N2 M2"); }).code == "export_loop_repeated");
  const ExportResult padded = exported(gemm(7, 1, 1), "DRAM: M8");
  CHECK(codes(padded.warnings) == "export_padded");
  CHECK(workload_of(padded.problem) == gemm(8, 1, 1));
  const ExportResult renamed = exported(make_einsum("y[row] += W[row,a]", {{"row", 2}, {"a", 3}}), "DRAM: row2 a3");
  CHECK(codes(renamed.warnings) == "export_renamed");
  CHECK(directives(renamed).starts_with("DRAM|temporal|B=2 A=3|AB|"));
}

TEST_CASE("a mapping's own keeps become its bypass, and what is left out is said") {
  Workload workload = gemm(2, 1, 1);
  CHECK(directives(exported(workload, "GB: M2 keeps A; RF: keeps -"))
            .ends_with("GB|dataspace|A|BC|\nRF|temporal|M=1 N=1 K=1|MNK|\nRF|dataspace||ABC|\n"));
  workload.elements.bits = {{"weight", 4}};
  const Arch arch = arch_preset("gemmini");
  const ExportResult result = export_timeloop({"layer", workload, arch, parse_mapping("DRAM: M2", workload, arch)});
  CHECK(codes(result.warnings).starts_with("export_widths"));
  CHECK(result.warnings.at(1).code == "export_systolic");
}

TEST_CASE("a layer's name stays text, to YAML and to Jinja") {
  const std::string name = "=1+1 <b>\"层\"</b>\n{{ 7 }} {% x %}: #\\ \x7F \x01 \u0085 \u2028 \u2029 .";
  const std::string problem = export_timeloop({name, gemm(2, 2, 2), arch_preset("lecture")}).problem;
  for (const char* raw : {"{", "\x7F", "\x01", "\u0085", "\u2028", "\u2029"})
    CHECK(problem.find(raw) == std::string::npos);
  CHECK(documents(problem).front().find("problem")->find("shape")->find("name")->text == name);
}

}  // namespace
}  // namespace loopnest
