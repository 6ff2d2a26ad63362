#include <doctest/doctest.h>

#include "api/codec/study.hpp"
#include "api/run.hpp"
#include "api/task.hpp"
#include "catalog/built_in_networks.hpp"
#include "catalog/presets.hpp"
#include "study/sweep.hpp"
#include "study/traffic.hpp"
#include "study/tune.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

// The second layer does not fit a buffer of 256 B.
Network layers() {
  return Network({{"=a", gemm(64, 2, 2), 2}, {"<b>", gemm(2, 64, 64), 1}, {"=a", gemm(64, 2, 2), 5}});
}

// A network has its own, which builds no tree.
using api::result_text;
std::string result_text(const auto& result, const auto& request) { return encode(result, request).text(); }

template <typename AnyJob, typename Request>
void check_round_trip(const Request& request, Request (*decode)(const Field&)) {
  const Json json = encode(request);
  CHECK(decode(Field(json)) == request);
  AnyJob job(request);
  CHECK(read_result(result_text(job.result(), request), request) == job.result());
  finish(job);
  const std::string text = run(study_tasks(), json.text());
  CHECK(text == result_text(job.result(), request));
  CHECK(text == parse_result(text).text());
  CHECK(read_result(text, request) == job.result());
}

Message study_refusal(const std::string& fields) {
  const Json reply = parse_json(run(study_tasks(), "{" + fields + "}"));
  return error_of([&] { throw_if_error(Field(reply)); });
}

TEST_CASE("a network and its result survive JSON, in full and in brief") {
  NetworkRequest request{layers(), arch_preset("lecture"), "C|K"};
  request.arch.levels[1].bytes = 256;
  check_round_trip<NetworkJob>(request, decode_network_request);
  request.brief = true;
  check_round_trip<NetworkJob>(request, decode_network_request);
  request = {built_in_network("gpt-2", {2, 64, Phase::decode}), arch_preset("paper"), "GB: K|N", {}, true};
  check_round_trip<NetworkJob>(request, decode_network_request);
  CHECK(encode(request).text().size() < 200);
}

TEST_CASE("the questions about hardware and their results survive JSON") {
  for (const Study& study :
       {Study{layers(), arch_preset("lecture"), "K|N"}, Study{gemm(8, 8, 8), arch_preset("paper")}}) {
    check_round_trip<SweepJob>(
        SweepRequest{study, {{"GB", Knob::bytes, {{256}, {65536}}}, {"GB", Knob::shape, {{16, 16}, {2, 4}}}}},
        decode_sweep_request);
    check_round_trip<TuneJob>(TuneRequest{study, 100'000, {2}, {8, 16, 64}, {4096}}, decode_tune_request);
    check_round_trip<TrafficJob>(TrafficRequest{study, {2, 64, 4096}}, decode_traffic_request);
  }
}

TEST_CASE("edges and fused results survive JSON") {
  const Network network({{"a", gemm(64, 32, 8), 2},
                         {"b", gemm(64, 8, 32), 2, {{"A", "a"}}, true},
                         {"a", gemm(64, 32, 8)},
                         {"b", gemm(64, 8, 32), 1, {{"input", "a"}}},
                         {"c", gemm(64, 32, 8)}});
  NetworkRequest request{.network = network, .arch = arch_preset("lecture"), .fuse = true};
  request.arch.levels[1].bytes = 4096;
  check_round_trip<NetworkJob>(request, decode_network_request);
  request.brief = true;
  check_round_trip<NetworkJob>(request, decode_network_request);
  const Study study{.work = network, .arch = request.arch, .fuse = true};
  check_round_trip<SweepJob>(SweepRequest{study, {{"GB", Knob::bytes, {{2}, {4096}}}}}, decode_sweep_request);
  check_round_trip<TuneJob>(TuneRequest{study, 100'000, {1}, {16}, {4096}}, decode_tune_request);
  check_round_trip<TrafficJob>(TrafficRequest{study, {2, 4096}}, decode_traffic_request);
}

TEST_CASE("a sweep takes sizes and shapes as people write them") {
  const Json vary = parse_json(R"({"GB.Bytes": ["1.5 KB"], "L1.5.shape": ["8 × 32", "4X4"]})");
  CHECK(decode_vary(Field(vary)) ==
        std::vector<SweepAxis>{{"GB", Knob::bytes, {{1536}}}, {"L1.5", Knob::shape, {{8, 32}, {4, 4}}}});
}

TEST_CASE("a bad request about a network or its hardware names the field") {
  const std::string network = R"("task": "network", "layers": [{"workload": "lecture-fc"}, )";
  CHECK(study_refusal(network + R"({"workload": {"kind": "gemm", "dims": {"M": 0, "N": 1, "K": 1}}}])").path ==
        "layers[1].workload.dims.M");
  CHECK(study_refusal(network + R"({"workload": "lecture-fc", "count": 0}])").path == "layers[1].count");
  CHECK(study_refusal(network + R"({"name": "x"}])").path == "layers[1].workload");
  CHECK(study_refusal(R"("task": "network", "layers": [])").code == "no_layers");
  CHECK(study_refusal(R"("task": "network", "layers": [], "network": "alexnet")").code == "fields_conflict");
  const std::string layer = R"("workload": "lecture-fc", "task": )";
  CHECK(study_refusal(layer + R"("sweep", "network": "alexnet")").code == "fields_conflict");
  CHECK(study_refusal(layer + R"("sweep", "vary": {"RF.size": [1]})").code == "sweep_unknown_knob");
  CHECK(study_refusal(layer + R"("sweep", "vary": {"GB.shape": ["16"]})").code == "shape_syntax");
  CHECK(study_refusal(layer + R"("tune", "rf_levels": [3])").path == "rf_levels[0]");
  CHECK(study_refusal(layer + R"("traffic", "bytes": [])").code == "no_values");
  CHECK(study_refusal(layer + R"("traffic", "arch": {"levels": []})").code == "level_count");
  CHECK(study_refusal(layer + R"("tune", "arch": {"levels": []})").code == "level_count");
}

}  // namespace
}  // namespace loopnest
