#include <doctest/doctest.h>

#include "api/run.hpp"
#include "api/task.hpp"
#include "app/state.hpp"
#include "app/texts.hpp"
#include "npu/matmul.hpp"

namespace loopnest {
namespace {

// As the page says it.
std::string worded(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return Texts().get(error.detail());
  }
  return {};
}

std::string worded_result(const std::string& request) {
  return worded([&] { parse_result(run(all_tasks(), request)); });
}

TEST_CASE("the page calls a machine's parts, and pasted text, by its own names") {
  State state = opening_state();
  state.request.arch.levels[0].words_per_cycle = 0;
  CHECK(worded([&] { validate(state); }).starts_with("The bandwidth of DRAM is 0;"));
  state.npu.chip.fractal = 512;
  CHECK(worded([&] { validate(state.npu.chip); }).starts_with("L0C is 256 KB, but Fractal calls for at least 1 MB"));
  CHECK(worded_result(R"({"task": "import", "files": [{"text": "a\nb\n"}]})").starts_with("The pasted text"));
}

TEST_CASE("sizes have units, and one is singular") {
  CHECK(worded_result(R"({"task": "search", "workload": "lecture-prefill", "arch": {"word_bytes": 8, "levels": [
    {"name": "DRAM", "kind": "dram"}, {"name": "GB", "kind": "sram", "bytes": 1024, "rows": 256, "cols": 256},
    {"name": "RF", "kind": "rf", "bytes": 64}]}, "dataflow": "K|N"})")
            .ends_with(" KB too few; enlarge GB, or use fewer bits"));
  CHECK(Texts().get("lessons.steps", {{"count", Count{1}}}) == "1 step");
  CHECK(Texts().get("lessons.steps", {{"count", Count{2}}}) == "2 steps");
}

TEST_CASE("advice names only what can be done") {
  NpuState npu = opening_state().npu;
  npu.chip.l1_bytes = 4096;
  const auto advice = [&](const MatmulPlan& plan) {
    const std::string text = score_plan(npu.chip, npu.types, gemm_shape(npu.workload), plan).problems.front().text;
    return text.substr(text.find("shrink"));
  };
  CHECK(advice({64, 64, 32}) == "shrink tk");
  CHECK(advice({64, 64, 16}) == "shrink tm + tn");
  CHECK(advice({16, 128, 16}) == "shrink tn");
  CHECK(worded_result(R"({"task": "tune", "workload": "lecture-thin", "max_on_chip_bytes": 1})")
            .ends_with("raise the budget"));
}

}  // namespace
}  // namespace loopnest
