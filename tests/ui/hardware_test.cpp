#include <doctest/doctest.h>

#include "base/names.hpp"
#include "ui/headless.hpp"

namespace loopnest {
namespace {

bool says(const Page& page, const std::string& id, const std::string& words) {
  return page[id].value.find(words) != std::string::npos;
}

void open_sweep(Page& page, const std::string& request) {
  page.explorer->open_files({{"state.json", R"({"page": "hardware", "request": )" + request + "}"}});
  page.settle();
}

TEST_CASE("bad values are refused at their field, and a machine that fits nothing says why") {
  Page page;
  open_sweep(page, R"({"vary": {"RF.bytes": [2, 64]}})");
  CHECK_FALSE(page.has("panel.hardware.heat"));
  CHECK(says(page, "curve.0.0", "RF"));
  CHECK(page["curve.0.1"].selected);
  page.enter("sweep.0.values", "1,024");
  CHECK(says(page, "sweep.0.values.error", "type a list"));
  CHECK(page["sweep.count"].value == "2 machines");

  page.act("curve.0.0");
  CHECK(says(page, "hardware.error", "cannot run"));
  CHECK(page["tune.gain"].value == "Another machine can run it");
  page.enter("tune.budget", "1 KB");
  CHECK(page.has("tune.error"));
}

TEST_CASE("a real chip is swept around its own sizes, which stay as they are when a point is loaded") {
  Page page;
  open_sweep(page, R"({"arch": "tpu-v1"})");
  const auto ranges = [&] { return page["sweep.0.values"].value + " " + page["sweep.1.values"].value; };
  CHECK(ranges() == "64 KB–4 MB 384 KB–24 MB");
  CHECK(page["curve.1.48"].selected);
  page.act("curve.1.42");
  CHECK(ranges() == "64 KB–4 MB 384 KB–24 MB");
}

TEST_CASE("a network's best machine waits to be asked for, and its sweep sums the layers") {
  Page page;
  open_sweep(page, R"({"layers": [{"name": "a", "workload": "lecture-prefill", "count": 3}], "dataflow": "K|N",
                 "vary": {"RF.bytes": [32, 64]}})");
  CHECK(page["headline.energy"].value == "5.13 pJ/MAC");
  CHECK(page["headline.cycles"].value == "786,432 cycles");
  CHECK_FALSE(page.has("tune.gain"));
  page.act("tune.start");
  CHECK(says(page, "tune.standing", "Proven"));
  const std::string promised = page["tune.levels.2"].value;
  page.act("tune.levels.2");
  CHECK(promised.starts_with(page["headline.energy"].value));
  page.act("hardware.subject.layer");
  CHECK(page.has("tune.gain"));
}

TEST_CASE("a sweep too large for a control a point is still operated, and saved as CSV") {
  std::vector<std::string> sizes;
  for (int bytes = 2; bytes < 260; ++bytes) sizes.push_back(std::to_string(bytes));
  Page page;
  open_sweep(page, R"({"workload": {"kind": "gemm", "dims": {"M": 4, "N": 4, "K": 4}}, "vary": {"RF.bytes": [)" +
                       joined(sizes) + "]}}");
  page.act("curve.0.points", Action::Kind::increase);
  CHECK(page["level.RF.bytes"].value == "65 B");
  page.act("export.hardware.curves");
  page.act("export.csv");
  const std::string& csv = page.host.saved["loopnest-hardware.curves.csv"];
  CHECK(csv.find("RF.bytes,on_chip_bytes,pareto,macs,energy_pj,pj_per_mac,cycles") != std::string::npos);
  CHECK(std::ranges::count(csv, '\n') == std::ssize(sizes) + 1);
}

}  // namespace
}  // namespace loopnest
