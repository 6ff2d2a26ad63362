// What the page says about bits, zeros, systolic arrays, clocks and locks.
#include <regex>

#include "app/saved/saved_state.hpp"
#include "base/names.hpp"
#include "ui/headless.hpp"

namespace loopnest {
namespace {

// Every field at once, with a mapping that bypasses.
constexpr const char* every_field = R"({"request": {
  "workload": {"kind": "conv", "dims": {"K": 8, "C": 4, "P": 8, "R": 3}},
  "bits": {"input": 8, "weight": 4, "output": 8, "sum": 32}, "density": {"input": 0.5},
  "arch": {"zeros": "skip", "clock_mhz": 100, "static_mw": 2, "levels": [
    {"name": "DRAM", "kind": "dram", "compressed": true, "write_pj": 300, "words_per_cycle": 0.25},
    {"name": "GB", "kind": "sram", "bytes": 32768, "rows": 4, "cols": 4, "systolic": "weight"},
    {"name": "RF", "kind": "rf", "bytes": 64, "slides": true, "write_pj": 0.5}]},
  "dataflow": "C|K", "search": {"bypass": true, "constraints": {"RF": {"factors": {"R": "all"}}}}},
  "view": {"tab": "counts", "practice": {"show": "own",
    "mapping": "DRAM: K2; GB: P8 rows C4 cols K4 keeps I O; RF: R3"}}})";

Evaluation own_evaluation() {
  const State state = parse_state(every_field);
  return evaluate(state.request.workload, state.request.arch, *state.view.practice.mapping);
}

double first_number(const std::string& text) {
  std::smatch match;
  REQUIRE_MESSAGE(std::regex_search(text, match, std::regex("[0-9][0-9,.]*")), text);
  return std::stod(replaced(match.str(), ",", ""));
}

// Of "(2 reads + 3 writes) × 0.5 × 6 pJ", or a sum of products with no such brackets.
double formula_value(std::string formula) {
  if (formula.starts_with('(')) {
    const std::size_t end = formula.find(')');
    formula = std::to_string(formula_value(formula.substr(1, end - 1))) + formula.substr(end + 1);
  }
  double sum = 0;
  const std::string stars = replaced(formula, "×", "*");
  for (const std::string_view term : split(stars, '+')) {
    double product = 1;
    for (const std::string_view factor : split(term, '*')) product *= first_number(std::string(factor));
    sum += product;
  }
  return sum;
}

TEST_CASE("the arithmetic that Counts writes out comes to the energy beside it") {
  Page page;
  open_state(page, every_field);
  const Evaluation own = own_evaluation();
  const auto written = [&](const std::string& cell) {
    page.act("counts." + cell + ".energy");
    const std::string text = page["counts.derivation"].value;
    return doctest::Approx(formula_value(text.substr(0, text.find('\n')))).epsilon(0.005);
  };
  const std::array<std::string, 3> levels{"DRAM", "GB", "RF"};
  const std::array<std::string, 3> tensors{"I", "W", "O"};
  CHECK(!page.has("counts.GB.W.energy"));
  for (TensorId tensor = 0; tensor < tensors.size(); ++tensor) {
    CHECK(own.tensor_array_pj[tensor] == written("array." + tensors.at(tensor)));
    for (LevelId level = 0; level < levels.size(); ++level) {
      if (!own.counts.tiles[level][tensor]) continue;
      CHECK(own.levels[level].tensor_pj[tensor] == written(levels.at(level) + "." + tensors.at(tensor)));
    }
  }
  CHECK(own.static_pj / 1000 == written("static"));  // mW × µs
  page.act("counts.MAC.energy");
  CHECK(page["counts.derivation"].value.find("0.075\u00a0pJ × 0.5 × 0.25 × 0.5 = 0.00469 pJ") != std::string::npos);
  page.act("counts.total.cycles");
  CHECK(page["counts.derivation"].value.find("= 2 × (6 + 12) = 36 cycles") != std::string::npos);
  CHECK(page["nest.bypassed"].value == "Bypassed: W skips GB.");
}

TEST_CASE("the parts of the energy and of the time add up, with static energy and fill") {
  Page page;
  open_state(page, every_field);
  const Evaluation own = own_evaluation();
  double each = 0;
  for (const std::string part : {"DRAM", "GB", "array", "RF", "MAC", "static"}) {
    each += first_number(page["energy." + part].value);
  }
  CHECK(each == doctest::Approx(own.pj_per_mac).epsilon(0.005));
  page.act("tab.time");
  double cycles = 0;
  for (const std::string part : {"useful", "padding", "idle", "fill", "stalled"}) {
    cycles += first_number(page["time." + part].value);
  }
  CHECK(cycles == real(own.cycles));
  CHECK(first_number(page["headline.clock"].value) == doctest::Approx(*own.seconds * 1e6).epsilon(0.005));
}

TEST_CASE("a homework sheet states every field") {
  Page page;
  open_state(page, replaced(every_field, R"("show": "own")", R"("homework": true)"));
  std::string sheet;
  for (const Element& element : page.explorer->elements()) {
    if (element.id.starts_with("homework.")) sheet += element.value;
  }
  for (const char* fact : {"W has 4 bits", "density of 0.5", "32 bits as a partial sum", "takes 300 pJ", "overlap",
                           "systolic", "neither a cycle", "100 MHz", "2 mW", "all of R in RF", "keeps I"}) {
    CHECK_MESSAGE(sheet.find(fact) != std::string::npos, fact);
  }
  CHECK(page["builder.lock.RF.R"].disabled);
  CHECK(!page.has("builder.lock.GB.P"));
}

TEST_CASE("an impossible field is refused by name, and the result stays") {
  Page page;
  page.act("tab.machine");
  const std::string energy = page["headline.energy"].value;
  const auto refusal = [&](const std::string& id, const char* text) {
    page.enter(id, text);
    CHECK(page["headline.energy"].value == energy);
    return page[id + ".error"].value;
  };
  CHECK(refusal("elements.bits.B", "0").starts_with("Bits of B must be"));
  CHECK(refusal("elements.density.A", "1.5").starts_with("The density of"));
  CHECK(refusal("power.static", "5").starts_with("Static power needs a clock"));
  CHECK(refusal("power.clock", "0").starts_with("The clock in MHz is 0"));
  CHECK(refusal("editor.1.write", "-1").starts_with("The pJ/write of GB"));
}

TEST_CASE("a machine's wiring is shown, and can be removed") {
  Page page;
  open_state(page, R"({"view": {"tab": "machine"}, "request": {"arch": {"levels": [{"name": "DRAM", "kind": "dram"},
    {"name": "RF", "kind": "rf", "bytes": 64, "constraints": {"factors": {"K": 2}, "innermost": ["M"]}}]}}})");
  CHECK(page["editor.1.wiring"].value == "Wired with K\u00a02 in RF; M innermost in RF.");
  page.act("editor.1.wiring.action");
  CHECK(parse_state(page.explorer->state()).request.arch.levels[1].constraints.empty());
}

TEST_CASE("a superseded preset is offered only while it is the machine") {
  Page page;
  open_state(page, R"({"request": {"workload": "lecture-thin", "arch": "tpu-like", "dataflow": "K|N"}})");
  CHECK(page["preset"].value == "TPU-like");
  page.act("preset");
  CHECK(page.has("preset.tpu-v1"));
  CHECK(!page.has("preset.eyeriss-like"));
}

TEST_CASE("the search keeps a locked loop, and locks that nothing satisfies can be cleared at the error") {
  Page page;
  page.act("tab.practice");
  page.enter("builder.text", "DRAM: M32 N32 K32; GB: rows K16 cols N16; RF: M8");
  page.click("builder.lock.RF.M");
  page.act("builder.best");
  CHECK(page["builder.loop.RF.M"].label == "Loop M 8 in RF");
  CHECK(page["difference.ratio"].value == "✓ Optimal, given the locks");
  page.act("show.best");
  const std::string energy = page["headline.energy"].value;
  page.enter("level.RF.bytes", "16");
  CHECK(page["search.error"].value.find("factors.M = 8") != std::string::npos);
  CHECK(page["headline.energy"].value == energy);
  page.act("search.error.locks.action");
  CHECK(!page.has("search.error"));
}

TEST_CASE("a machine of one level has a result on every page and tab") {
  for (const std::string level : {R"("kind": "dram")", R"("kind": "sram", "bytes": 65536, "rows": 4, "cols": 4)"}) {
    Page page;
    open_state(page, R"({"request": {"workload": {"kind": "gemm", "dims": {"M": 8, "N": 8, "K": 8}},
      "arch": {"levels": [{"name": "ALL", )" +
                         level + R"(}]}}, "view": {"work": {"network": {"dataflow": "any",
      "layers": [{"workload": {"kind": "gemm", "dims": {"M": 8, "N": 4, "K": 8}}}]}}}})");
    for (const char* id : {"tab.mappings", "tab.practice", "tab.replay", "tab.counts", "tab.dataflows", "tab.machine",
                           "tab.time", "tab.model", "page.network", "page.hardware"}) {
      INFO(level, id);
      page.act(id);
      CHECK(first_number(page["headline.energy"].value) > 0);
      for (const Element& element : page.explorer->elements())
        CHECK_MESSAGE(element.role != Role::alert, element.value);
    }
  }
}

TEST_CASE("a machine's JSON file opens, or changes nothing, and a machine that waits says what is left of its peak") {
  Page page;
  const std::string file = R"({"levels": [{"name": "DRAM", "kind": "dram", "words_per_cycle": 1},
                                         {"name": "RF", "kind": "rf", "bytes": 64}]})";
  CHECK(page.explorer->open_files({{"mine.json", replaced(file, "64", "0")}}).find("bytes") != std::string::npos);
  page.settle();
  CHECK(page["headline.utilization.note"].value.find("of the peak") == std::string::npos);
  CHECK(page.explorer->open_files({{"mine.json", replaced(file, ": 1}", ": 0.01}")}}) == "");
  page.settle();
  CHECK(page["headline.utilization.note"].value.find("of the peak, with stalls") != std::string::npos);
  CHECK(page.explorer->open_files({{"state.json", R"({"view": {"practice": {"homework": true}}})"}}) == "");
  page.settle();
  CHECK(page.explorer->open_files({{"mine.json", file}}).find("locked") != std::string::npos);
}

}  // namespace
}  // namespace loopnest
