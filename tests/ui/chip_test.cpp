#include <doctest/doctest.h>

#include "ui/headless.hpp"

namespace loopnest {
namespace {

void open_tab(Page& page, const std::string& tab) {
  REQUIRE(page.explorer->set_state(R"({"page": "npu", "request": {"task": "matmul",
      "workload": {"kind": "gemm", "dims": {"M": 1, "N": 4096, "K": 4096}}}})") == "");
  page.settle();
  page.act("tab." + tab);
}

TEST_CASE("an edited chip is saved, opened again, and refused by field") {
  Page page;
  open_tab(page, "chip");
  page.enter("chip.bw_gm", "3.2");
  CHECK(page["chip.derived.bw_gm_per_core"].value == "100 GB/s");
  page.enter("chip.aic_num", "0");
  CHECK(page["chip.aic_num.error"].value.starts_with("Cube cores is 0"));
  page.act("chip.save");
  page.act("chip.preset");
  page.act("chip.preset.ascend950pr");
  CHECK(page["chip.derived.bw_gm_per_core"].value == "50 GB/s");

  std::string file = page.host.saved.at("chip.json");
  CHECK(page.explorer->open_files({{"chip.json", file}}) == "");
  page.settle();
  CHECK(page["chip.bw_gm"].value == "3.2");
  file.replace(file.find("l0a_bytes"), 3, "l0x");
  CHECK(page.explorer->open_files({{"chip.json", file}}).find("l0a_bytes") != std::string::npos);
}

TEST_CASE("the charts and the network's rows lead to other shapes") {
  Page page;
  open_tab(page, "roofline");
  CHECK(page["npu.roofline.note"].value.find("left of the ridge") != std::string::npos);
  CHECK(page["npu.steps.m"].value.starts_with("M = 1: 20.98 µs"));
  page.act("npu.steps.m", Action::Kind::increase);
  CHECK_FALSE(page["npu.steps.m"].value.starts_with("M = 1:"));
  page.act("tab.gemms");
  page.act("npu.network.layer.1");
  CHECK(page.explorer->state().find(R"("M":12544)") != std::string::npos);
}

TEST_CASE("the headline names the product and marks an edited chip, and an error moves no group aside") {
  Page page;
  open_tab(page, "chip");
  CHECK(page["headline.time.note"].value == "1×4096×4096 on Ascend 950PR");
  CHECK(page["chip.derived.ridge"].value == "304 FLOP a byte, 608 an element");
  page.enter("chip.bw_gm", "3.2");
  CHECK(page["headline.time.note"].value.ends_with("Ascend 950PR (edited)"));

  const std::vector<Element> before = page.explorer->elements();
  page.enter("chip.aic_num", "0");
  for (const Element& element : before) CHECK_MESSAGE(page[element.id].box.x == element.box.x, element.id);
}

}  // namespace
}  // namespace loopnest
