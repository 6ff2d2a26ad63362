#include <regex>

#include "ui/saved_table.hpp"

namespace loopnest {
namespace {

std::string timeloop_file(Page& page, const std::string& part, const std::string& name) {
  page.act("network.timeloop.1");
  page.act("network.timeloop." + part);
  return page.host.saved[name];
}

// Of all the factors "Q=4" or "Q4" in a mapping.
long factors_product(const std::string& mapping, const std::string& dim) {
  const std::regex factor("\\b" + dim + "=?(\\d+)");
  long product = 1;
  for (auto match = std::sregex_iterator(mapping.begin(), mapping.end(), factor); match != std::sregex_iterator();
       ++match) {
    product *= std::stol(match->str(1));
  }
  return product;
}

TEST_CASE("the problem for Timeloop has the sizes that the mapping pads it to") {
  Page page;
  show_state(page, R"({"page": "network", "request": {"dataflow": "Q|K", "search": {"padding": true}, "layers": [
      {"name": "conv1", "workload": {"kind": "conv", "dims": {"K": 96, "C": 3, "Q": 55, "S": 11}}}]}})");
  const long padded = factors_product(timeloop_file(page, "mapping", "loopnest-conv1.map.yaml"), "Q");
  REQUIRE(padded > 55);
  CHECK(holds(timeloop_file(page, "problem", "loopnest-conv1.problem.yaml"), "Q: " + std::to_string(padded)));
  CHECK(holds(timeloop_file(page, "architecture", "loopnest-conv1.arch.yaml"), "meshX: 16"));
}

TEST_CASE("a mapping that Timeloop cannot express is replaced, and the menu says at what cost") {
  Page page;
  show_state(page, R"({"page": "network", "request": {"dataflow": "K|K", "layers": [
      {"name": "fc", "workload": {"kind": "gemm", "dims": {"M": 64, "N": 64, "K": 64}}}]}})");
  page.act("network.timeloop.1");
  CHECK(holds(page["network.timeloop.mapping.note"].value, "4.00× the cycles"));
  page.act("network.timeloop.mapping");
  CHECK(factors_product(page.host.saved["loopnest-fc.map.yaml"], "K") == 64);
}

}  // namespace
}  // namespace loopnest
