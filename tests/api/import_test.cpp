#include "formats/import.hpp"

#include <doctest/doctest.h>

#include "api/codec/file.hpp"
#include "api/run.hpp"
#include "api/task.hpp"
#include "support/messages.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

constexpr const char* topology = "Layer,M,N,K\nfc,2,3,4\n";
constexpr const char* base = "ignored: &base\n  shape: gemm_ABZ\n  instance: {M: 2, N: 1}\n";
constexpr const char* layer_file = "{{include_text('../base.yaml')}}\nproblem:\n  <<<: *base\n  instance: {K: 3}\n";
constexpr const char* bert_config = R"({"model_type": "bert"})";

ImportResult read(const std::string& text) { return import_network({{{"model.json", text}}}); }

std::string import_refusal(const std::string& text) {
  return located(error_of([&] { read(text); }));
}

TEST_CASE("the text tells a file's kind, whatever its name") {
  CHECK(read(topology).format == FileFormat::scalesim);
  CHECK(read(std::string("\xEF\xBB\xBF\n") + bert_config).format == FileFormat::huggingface);
  CHECK(read("# 1, 2, 3, 4\nproblem: {shape: gemm_ABZ, M: 2, N: 1, K: 1}").format == FileFormat::timeloop);
  CHECK(read("Problem: tiny\nLayer,M,N,K\nq: &k,2,3,4").format == FileFormat::scalesim);
  CHECK(import_refusal("Dear reader, hello").starts_with("import_unknown"));
  CHECK(import_refusal(" \n").starts_with("import_empty"));
  CHECK(import_refusal("caf\xE9,1,2,3").starts_with("import_not_text"));
  CHECK(import_refusal(std::string(max_file_bytes + 1, ' ')).starts_with("import_too_large"));
}

TEST_CASE("several files join into one network, and a base file adds no layer") {
  const ImportResult result =
      import_network({{{"a.yaml", layer_file}, {"base.yaml", base}, {"", topology}, {"b.yaml", layer_file}}});
  CHECK(name_list(result.network.layers()) == "a, fc, b");
  CHECK(result.network.macs() == 6 + 24 + 6);
  const ImportResult pasted = import_network({{{"", layer_file}, {"", base}}});
  CHECK(pasted.network.macs() == 6);
  CHECK(codes(pasted.warnings) == "timeloop_base_assumed");
  CHECK(import_refusal(layer_file).starts_with("timeloop_base_missing"));
  CHECK(import_refusal(base).starts_with("timeloop_base_alone"));
}

TEST_CASE("empty lines of any kind keep their numbers") {
  CHECK(import_refusal("\n\r\n\r , ,\nLayer,M,N,K\r\n\r\n,,\n\nfc,2,x,4\n\n") == "cell_not_a_size at model.json:9");
  CHECK(read("Layer,M,N,K\n\"a\n\nb\",2,3,4\n\n").network.layers().front().name == "a\n\nb");
}

TEST_CASE("the tasks import and export give what the functions give") {
  const ImportRequest import{{{"model.json", bert_config}}, {.batch = 2, .tokens = 7}};
  CHECK(read_result(run(file_tasks(), encode(import).text()), import) == import_network(import));
  ExportRequest request{"fc", gemm(3, 1, 1), arch_preset("lecture")};
  CHECK(read_result(run(all_tasks(), encode(request).text()), request) == export_timeloop(request));
  request.mapping = parse_mapping("DRAM: M4", request.workload, request.arch);
  CHECK(read_result(run(all_tasks(), encode(request).text()), request) == export_timeloop(request));
  const ImportRequest none;
  CHECK(error_of([&] { read_result(run(file_tasks(), encode(none).text()), none); }).code == "no_layers");
}

}  // namespace
}  // namespace loopnest
