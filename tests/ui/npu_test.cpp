#include <initializer_list>
#include <string>

#include "app/saved/saved_state.hpp"
#include "ui/headless.hpp"

namespace loopnest {
namespace {

struct NpuPage : Page {
  NpuPage() { act("page.npu"); }

  void press(std::initializer_list<std::string> ids) {
    for (const std::string& id : ids) act("npu." + id);
  }

  [[nodiscard]] State state() const { return parse_state(explorer->state()); }
};

TEST_CASE("decoding one token is bound by GM, and an assumed rate is marked") {
  NpuPage page;
  page.press({"shapes", "shape.decode"});
  CHECK(page["headline.time"].value == "20.98 µs modelled");
  CHECK(page["headline.bound"].value == "GM is the limit");
  CHECK_FALSE(page.has("npu.assumed"));
  page.press({"type.B", "type.B.fp32"});
  CHECK(page["npu.type.all"].value == "Mixed");
  CHECK(page["npu.times.cube"].value.ends_with("*"));
  CHECK(page["npu.assumed"].value.find("fp32") != std::string::npos);
}

TEST_CASE("a plan by hand is refused if it is none, shown if it overflows, and follows the shape") {
  NpuPage page;
  page.enter("npu.tm", "100");
  CHECK(page["npu.tm.error"].value.find("such as 96") != std::string::npos);
  CHECK_FALSE(page.state().npu.plan);
  page.enter("npu.tm", "512");
  page.enter("npu.tn", "256");
  CHECK(page["npu.plan.hand"].selected);
  CHECK(page["headline.proof"].value == "Does not fit");
  CHECK(page["npu.buffer.l0c"].value == "512 KB of 256 KB");
  page.enter("npu.size.M", "40");
  CHECK(page["npu.tm"].value == "48");
  CHECK(page["npu.waves.last"].value.starts_with("The last wave uses 16 of 32 cores"));
  CHECK(parse_link(page.host.link) == page.state());
  page.press({"plan.best"});
  CHECK(page["headline.proof"].value == "✓ Fastest plan");
  page.act("undo");
  CHECK(page["npu.tm"].value == "48");
}

TEST_CASE("a convolution comes from Explore as its im2col GEMM") {
  NpuPage page;
  page.explorer->set_state(
      R"({"request": {"workload": {"kind": "conv", "dims": {"K": 64, "C": 8, "P": 5, "Q": 5, "R": 3}}}})");
  page.settle();
  page.act("page.npu");
  page.press({"explored"});
  CHECK(gemm_shape(page.state().npu.workload) == GemmShape{1, 25, 64, 24});
  CHECK(page.has("npu.note.matmul_im2col"));
}

TEST_CASE("a saved state asks the question of the half on show, and keeps the other's") {
  NpuPage page;
  page.enter("npu.size.M", "7");
  page.press({"half.vector"});
  const Json saved = parse_json(page.explorer->state());
  CHECK(Field(saved)["request"]["task"].text() == "axes");
  CHECK(gemm_shape(page.state().npu.workload).m == 7);
  CHECK(shows_vector(parse_state(R"({"request": {"task": "axes"}})")));
  CHECK_THROWS_AS(parse_state(R"({"request": {"task": "axes", "statement": "y[i] = x[", "dims": {"i": 4}}})"), Error);
  CHECK_THROWS_AS(parse_state(R"({"request": {"task": "matmul", "dtypes": {"A": "fp7"}}})"), Error);
}

}  // namespace
}  // namespace loopnest
