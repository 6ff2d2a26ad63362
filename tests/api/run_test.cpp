#include "api/run.hpp"

#include <doctest/doctest.h>

#include "api/codec.hpp"

namespace loopnest {
namespace {

constexpr const char* gemm_field = R"("workload": {"kind": "gemm", "dims": {"M": 8, "N": 6, "K": 4}})";

Json answer(const std::string& request) { return parse_json(run(mapping_tasks(), request)); }

Message refusal(const std::string& request) {
  const Json result = answer(request);
  return decode_message(Field(result)["error"]);
}

std::string search_with(const std::string& fields) { return R"({"task": "search", )" + fields + "}"; }
std::string gemm_with(const std::string& fields) { return search_with(gemm_field + (", " + fields)); }
std::string sized(const std::string& m) {
  return search_with(R"("workload": {"kind": "gemm", "dims": {"N": 6, "K": 4, "M": )" + m + "}}");
}
std::string conv_with(const std::string& fields) {
  return search_with(R"("workload": {"kind": "conv", "dims": {"K": 2, "R": 3, "P": 6}, )" + fields + "}");
}
std::string mapped(const std::string& mapping) {
  return std::string(R"({"task": "evaluate", )") + gemm_field + R"(, "mapping": )" + mapping + "}";
}

TEST_CASE("bad input is an error that names its field") {
  struct Case {
    std::string request, code, path;
  };
  for (const Case& bad :
       std::vector<Case>{{"[]", "expected_object", ""},
                         {"{}", "missing_field", "task"},
                         {R"({"tsak": "search"})", "unknown_field", "tsak"},
                         {R"({"task": "find"})", "expected_choice", "task"},
                         {R"({"task": "search"})", "missing_field", "workload"},
                         {R"({"version": 2, "task": "later"})", "newer_version", "version"},
                         {sized("0"), "size_out_of_range", "workload.dims.M"},
                         {sized("-3"), "size_out_of_range", "workload.dims.M"},
                         {sized("2147483648"), "size_out_of_range", "workload.dims.M"},
                         {sized("1e30"), "number_out_of_range", "workload.dims.M"},
                         {sized("2.5"), "expected_whole_number", "workload.dims.M"},
                         {sized("\"8\""), "expected_whole_number", "workload.dims.M"},
                         {conv_with(R"("stride": [1, 0])"), "number_out_of_range", "workload.stride[1]"},
                         {conv_with(R"("stride": [1])"), "expected_height_width", "workload.stride"},
                         {conv_with(R"("padding": 1)"), "padding_without_input", "workload.padding"},
                         {conv_with(R"("input": 9)"), "output_size_conflict", "workload.dims.P"},
                         {gemm_with(R"("search": {"padding": 1})"), "padding_unknown", "search.padding"},
                         {gemm_with(R"("search": {"budget": 0})"), "number_out_of_range", "search.budget"},
                         {gemm_with(R"("dataflow": 3)"), "expected_text", "dataflow"},
                         {gemm_with(R"("zzz": 3)"), "unexpected_field", "zzz"},
                         {gemm_with(R"("arch": {"levels": [1, 2, 3, 4, 5, 6, 7]})"), "too_many_entries", "arch.levels"},
                         {gemm_with(R"("arch": {"levels": [{"name": "D"}]})"), "missing_field", "arch.levels[0].kind"},
                         {mapped(R"([{"loops": [["M"]]}])"), "expected_loop", "mapping[0].loops[0]"},
                         {mapped(R"([{"loops": [["M", 0]]}])"), "number_out_of_range", "mapping[0].loops[0][1]"}}) {
    CAPTURE(bad.request);
    const Message error = refusal(bad.request);
    CHECK(error.code == bad.code);
    CHECK(error.path == bad.path);
  }
}

TEST_CASE("an unknown field suggests the nearest") {
  CHECK(refusal(gemm_with(R"("search": {"Objectve": "edp"})")).text ==
        R"(There is no field search.Objectve; did you mean "objective"?)");
}

TEST_CASE("other spellings of a request give the same result") {
  const auto same = [](const std::string& a, const std::string& b) {
    const Json result = answer(a);
    return !Field(result).find("error") && result.text() == answer(b).text();
  };
  CHECK(same(sized("8.0"), sized("8")));
  CHECK(same(gemm_with(R"("dataflow": "any", "arch": "lecture", "search": {"max_rf_factor": null})"), sized("8")));
  CHECK(same(R"({"version": 2, "page": "explore", "view": {"tab": 1}, "request": )" + sized("8") + "}", sized("8")));
  CHECK(same(search_with(R"("workload": "lecture-thin")"),
             search_with(R"("workload": {"kind": "GEMM", "dims": {"m": 960, "n": 64, "k": 3}})")));
  CHECK(same(conv_with(R"("input": [6, 1], "padding": [1, 0])"), conv_with(R"("stride": 1)")));
  CHECK(same(mapped(R"("DRAM: M8 N6; RF: K4")"),
             mapped(R"([{"loops": [["M", 8], ["N", 6]]}, {}, {"loops": [["K", 4]]}])")));
}

TEST_CASE("an evaluation says why a tile stays, and what each access is for") {
  const Json result = answer(mapped(R"("DRAM: M8 N6; RF: K4")"));
  const Field a = Field(result)["counts"]["RF"]["A"];
  CHECK(a["loads"].whole() == 8);
  CHECK(a["stationary_over"].copy().text() == R"([["DRAM","N",6]])");
  CHECK(a["causes"]["fill"]["writes"].whole() == 8 * 4);
  CHECK(a["causes"]["mac"]["reads"].whole() == 8 * 6 * 4);
  CHECK(Field(result)["levels"]["RF"]["bytes_used"].whole() == 2 * (4 + 4 + 1));
}

TEST_CASE("a job has a best so far, and slicing does not change its result") {
  const std::string request = search_with(R"("workload": "lecture-prefill", "search": {"distribution": true})");
  RequestJob job(mapping_tasks(), request);
  const Json early = parse_json(job.result());
  CHECK(Field(early)["best"]["fits"].flag());
  Count slices = 1;
  for (double last = 0; !job.advance(500); ++slices) {
    CHECK(job.progress() >= last);
    last = job.progress();
  }
  CHECK(slices > 1);
  CHECK(job.progress() == 1);
  CHECK(job.result() == run(mapping_tasks(), request));
}

TEST_CASE("a program offers only the tasks in its table") {
  RequestJob job({mapping_tasks().front()}, sized("8"));
  CHECK(job.advance(1));
  CHECK(job.failed());
  CHECK(job.result().find("it must be one of evaluate\"") != std::string::npos);
}

}  // namespace
}  // namespace loopnest
