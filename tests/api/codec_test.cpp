#include "api/codec.hpp"

#include <doctest/doctest.h>

#include "catalog/presets.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

// Through text, as between a page and its worker.
auto received(const Json& sent, const auto& decode) {
  const Json json = parse_json(sent.text());
  return decode(Field(json));
}

SearchRequest small_request() {
  SearchRequest request{.workload = make_gemm({{"M", 12}, {"N", 10}, {"K", 6}}), .arch = arch_preset("lecture")};
  request.arch.levels[0].words_per_cycle = 0.7;
  request.options.distribution = true;
  return request;
}

TEST_CASE("every example on every preset survives the codec") {
  for (const Example& layer : examples()) {
    for (const ArchPreset& preset : arch_presets()) {
      for (const Dataflow& dataflow : dataflow_pairs(layer.workload, preset.arch)) {
        const SearchRequest request{layer.workload, preset.arch, dataflow};
        CHECK(received(encode(request), decode_search_request) == request);
      }
    }
  }
}

TEST_CASE("a request with no usual value survives the codec") {
  const Window window{.stride = {2, 1}, .dilation = {1, 3}, .input = HeightWidth{30, 40}, .padding = {1, 0}};
  SearchRequest request{
      .arch = {.levels = {{.name = "主存", .kind = MemoryKind::dram, .words_per_cycle = 0.1},
                          {.name = "L2", .bytes = Count{5} << 32, .rows = 2, .energy_pj = 1.0 / 3},
                          {.name = "GB", .bytes = 4096, .double_buffered = true, .rows = 3, .cols = 5},
                          {.name = "RF", .kind = MemoryKind::rf, .bytes = 32, .keeps = {{"weight", "O"}}}},
               .word_bytes = 1,
               .mac_pj = 0.1,
               .hop_pj = 0},
      .options = {Objective::edp, Fill::best, Padding::any, 0.05, 8, true, 1234, true}};
  for (const Workload& workload :
       {make_conv({{"G", 2}, {"K", 4}, {"R", 3}}, window),
        make_einsum("O[k,p] += I[c,2*p+r] * W[k,c,r]", {{"K", 8}, {"C", 4}, {"P", 6}, {"R", 3}})}) {
    request.workload = workload;
    request.dataflow = parse_dataflow("L2: P|; GB: any", workload);
    CHECK(received(encode(request), decode_search_request) == request);
    CHECK(received(encode(ParetoRequest{request}), decode_search_request) == request);
    const CompareRequest comparison{workload, request.arch, {request.dataflow, {}}, request.options};
    CHECK(received(encode(comparison), decode_compare_request) == comparison);
  }
}

TEST_CASE("a search's result survives the codec, and so does its mapping as a request") {
  const SearchRequest request = small_request();
  const SearchResult result = find_best(request);
  CHECK(read_result(encode(result, request).text(), request) == result);
  const EvaluateRequest again{request.workload, request.arch, result.best.mapping};
  CHECK(received(encode(again), decode_evaluate_request) == again);
}

TEST_CASE("a comparison and a Pareto front survive the codec") {
  const SearchRequest request = small_request();
  const CompareRequest comparison{request.workload, request.arch, {}, request.options};
  CompareJob comparing(comparison);
  finish(comparing);
  CompareResult rows = comparing.result();
  rows.rows.push_back({.error = Message{"code", {{"text", "a"}, {"count", Count{2}}, {"real", 2.0}}, "path", "words"}});
  CHECK(read_result(encode(rows, comparison).text(), comparison) == rows);

  ParetoJob front(request);
  finish(front);
  CHECK(read_result(encode(front.result(), request).text(), ParetoRequest{request}) == front.result());
}

TEST_CASE("decoding an error in place of a result throws it") {
  const Message error{"code", {{"dim", "M"}}, "workload.dims.M", "words"};
  CHECK(error_of([&] { read_result(encode_error(error).text(), small_request()); }) == error);
}

}  // namespace
}  // namespace loopnest
