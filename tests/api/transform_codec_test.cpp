#include "api/codec/transform.hpp"

#include <doctest/doctest.h>

#include "transform/transform.hpp"

namespace loopnest {
namespace {

TEST_CASE("a transformation and its result survive their codecs") {
  const TransformRequest request{.source = "for (int i = 1; i < N; i++) { s += a[i]; a[i] = a[i - 1]; }",
                                 .steps = {{.op = StepOp::shift, .loops = {"i"}, .by = -2},
                                           {.op = StepOp::tile, .loops = {"i"}, .sizes = {4}},
                                           {.op = StepOp::mark, .loops = {"i"}, .text = "a \"b\""},
                                           {.op = StepOp::reverse, .loops = {"i"}}},
                                 .space = 4};
  const Json asked = encode(request);
  CHECK(decode_transform_request(Field(asked)) == request);
  TransformJob job(request);
  finish(job);
  REQUIRE_FALSE(job.result().legal());
  CHECK(read_result(encode(job.result(), request).text(), request) == job.result());
}

}  // namespace
}  // namespace loopnest
