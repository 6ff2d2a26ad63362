#include <doctest/doctest.h>

#include "search/rules.hpp"
#include "search/search.hpp"
#include "support/requests.hpp"

namespace loopnest {
namespace {

Message refusal_of(const SearchRequest& request) {
  return error_of([&] { find_best(request); });
}

TEST_CASE("fixing any loop of the best mapping leaves it the best") {
  for (const char* dataflow : {"K|N", "any"}) {
    SearchRequest request = request_for(gemm(197, 768, 55), dataflow);
    request.options.slack = 0;
    const Evaluation best = find_best(request).best;
    for (const NestLoop& loop : flatten(best.mapping)) {
      LevelConstraints fixed;
      auto& list = loop.kind == LoopKind::temporal ? fixed.factors
                   : loop.kind == LoopKind::row    ? fixed.rows
                                                   : fixed.cols;
      list = {{request.workload.dims[loop.dim].name, {loop.bound}}};
      request.options.constraints = {{request.arch.levels[loop.level].name, fixed}};
      CHECK(find_best(request).best.total_pj == doctest::Approx(best.total_pj));
    }
  }
}

TEST_CASE("a conflict names the constraints that are in it, and no others") {
  SearchRequest request = request_for(gemm(64, 64, 64), "any");
  request.options.constraints = {{"GB", {.factors = {{"N", {2}}, {"M", {16}}}, .innermost = {"K"}}},
                                 {"rf", {.factors = {{"m", {8}}}}}};
  const Message conflict = refusal_of(request);
  CHECK(
      conflict.text ==
      "No mapping that fits the machine and covers the sizes has GB.factors.M = 16 & RF.factors.M = 8; loosen that or "
      "leave it out");
  CHECK(conflict.path == "search.constraints");
}

TEST_CASE("a machine that is wired for convolutions runs a GEMM as one") {
  SearchRequest request = request_for(gemm(64, 64, 64), "any");
  request.arch.levels[1].constraints = {.rows = {{"C", {8}}, {"K", {1}}, {"N", {1}}}, .cols = {{"K", {4}}}};
  request.arch.levels[2].constraints = {.factors = {{"N", {2}}}};
  const Evaluation best = find_best(request).best;
  CHECK(best.mapping[1].rows == std::vector<Loop>{{2, 8}});
  CHECK(bound_of(best.mapping[1].cols, 1) == 4);
  CHECK(bound_of(best.mapping[2].loops, 0) == 2);
  request.workload = make_conv({{"N", 64}, {"K", 64}, {"C", 64}});
  CHECK(find_best(request).best.total_pj == doctest::Approx(best.total_pj));
}

TEST_CASE("a tensor that a level must keep does not bypass it") {
  SearchRequest request = request_for(gemm(1, 64, 64), "any");
  request.options.bypass = true;
  const auto weights_in_buffer = [&] { return find_best(request).best.counts.tiles[1][1].has_value(); };
  CHECK(!weights_in_buffer());
  request.options.constraints = {{"GB", {.keeps = {"weight"}}}};
  CHECK(weights_in_buffer());
  request.arch.levels[1].keeps = {{"input"}};
  CHECK(refusal_of(request).text.find("has GB.keeps = weight;") != std::string::npos);
  request.options.constraints = {{"GB", {.keeps = {"wait"}}}};
  CHECK(refusal_of(request).path == "search.constraints.GB.keeps");
}

TEST_CASE("a constraint may be at odds with the dataflow, or with the wiring") {
  SearchRequest request = request_for(gemm(64, 64, 64), "K|N");
  request.options.constraints = {{"GB", {.rows = {{"M", {4}}}}}};
  CHECK(refusal_of(request).code == "constraints_against_dataflow");
  request.dataflow = {};
  CHECK(bound_of(find_best(request).best.mapping[1].rows, 0) == 4);
  request.arch.levels[1].constraints = {.rows = {{"M", {1}}, {"R", {}}}};
  CHECK(refusal_of(request).text.find("GB.rows.M = 4 & GB.constraints.rows.M = 1;") != std::string::npos);
}

TEST_CASE("a student starts within the constraints, and is held to them") {
  SearchRequest request = request_for(gemm(64, 64, 64), "K|N");
  const Mapping free = starting_mapping(request);
  request.options.constraints = {{"RF", {.factors = {{"K", {8}}}}}};
  CHECK(broken_rules(request, starting_mapping(request)).empty());
  CHECK(broken_rules(request, free).back().code == "constraint_not_followed");
}

TEST_CASE("bypass gets round a memory that is too small for all tensors") {
  SearchRequest request = request_for(gemm(64, 64, 64), "K|N");
  request.arch.levels[2].bytes = 2;
  CHECK(refusal_of(request).code == "nothing_fits");
  request.options.bypass = true;
  const SearchResult result = find_best(request);
  CHECK(result.optimal);
  CHECK(result.best.mapping[2].keeps->size() == 1);
}

}  // namespace
}  // namespace loopnest
