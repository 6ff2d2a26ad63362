// The page says no more than its searches have shown.
#include "api/codec/study.hpp"
#include "study/tune.hpp"
#include "ui/saved_table.hpp"

namespace loopnest {
namespace {

// Frames in which no background work is done.
void draw_frames(Page& page) {
  for (int frame = 0; frame < 4; ++frame) {
    ImGui::NewFrame();
    page.explorer->frame();
    ImGui::Render();
  }
}

TEST_CASE("tuning that ends before any machine is settled gives no verdict") {
  Page page;
  REQUIRE(page.explorer->set_state(R"({"page": "hardware"})") == "");
  draw_frames(page);
  const auto tuning =
      std::ranges::find_if(page.host.queue, [](const auto& entry) { return holds(entry.second.request, "\"tune\""); });
  REQUIRE(tuning != page.host.queue.end());
  const Json json = parse_json(tuning->second.request);
  const TuneRequest request = decode_tune_request(Field(json));
  TuneJob job(request);
  while (!job.result().best) job.advance(1000);
  REQUIRE(job.result().settled == 0);
  const Ticket ticket = tuning->first;
  page.host.queue.erase(tuning);
  page.host.work();
  page.host.replies.push_back({ticket, false, 0.1, encode(job.result(), request).text()});
  draw_frames(page);
  CHECK(page["tune.gain"].value == "Nothing better so far…");

  page.host.replies.push_back({ticket, true, 1, encode(job.result(), request).text()});
  page.settle();
  CHECK(page["tune.gain"].value == "Nothing better so far, but not proven");
  CHECK_FALSE(holds(saved_file(page, "hardware.tune", "svg"), "✓"));
  const SavedTable table(page, "hardware.tune");
  CHECK(table.text(1, "name") == "best");
  CHECK(table.text(1, "optimal") == "no");
}

TEST_CASE("a machine that is as fast for less energy beats the current one") {
  Page page;
  show_state(page, R"({"page": "hardware", "request": {"search": {"objective": "cycles"}}})");
  CHECK(page["tune.gain"].value.ends_with("% less energy, for the same time"));
  CHECK(holds(page["headline.proof"].value, "energy"));
  page.act("tune.load");
  CHECK(page["tune.gain"].value.starts_with("✓"));
  CHECK(page["tune.load"].disabled);
}

TEST_CASE("figures that are not proven are marked on Hardware and in the grid of pairs") {
  const std::string request =
      R"("request": {"workload": "alexnet-conv3", "dataflow": "C|K", "search": {"budget": 2000}})";
  Page page;
  show_state(page, R"({"page": "hardware", )" + request + "}");
  for (const char* id : {"headline.energy", "front.points", "heat.2", "tune.current"}) {
    CHECK_MESSAGE(holds(page[id].value, "≤"), id);
  }
  CHECK(page["headline.cycles"].value.starts_with("≈"));
  CHECK_FALSE(holds(page["headline.proof"].value, "✓"));
  CHECK(page["front.summary"].value.ends_with("tried so far."));
  for (const char* panel : {"hardware.curves", "hardware.heat"}) CHECK(holds(saved_file(page, panel, "svg"), ">≤"));

  show_state(page, R"({"view": {"tab": "dataflows"}, )" + request + "}");
  CHECK(page["compare.summary"].value.ends_with("tried so far."));
  CHECK(page["pairs.C|K"].value.starts_with("≤"));
  CHECK(page["pairs.summary"].value.ends_with("tried so far."));
  page.act("tab.mappings");
  CHECK(page["percentile.best"].value.starts_with("≤"));
  CHECK(page["percentile.50"].value.starts_with("≈"));
  CHECK(page["percentile.worst"].value.starts_with("≥"));
}

TEST_CASE("a summary of several searches does not count those of the last question") {
  Page page;
  page.act("tab.dataflows");
  const Box row = page["compare.K|N"].box;
  page.explorer->act({"size.K", Action::Kind::set_text, "4"});
  draw_frames(page);
  page.host.work(0);
  draw_frames(page);
  CHECK(page["pairs.summary"].value == "Searching… 1 of 9 are done.");
  CHECK(page["compare.summary"].value.starts_with("Searching…"));
  CHECK(page["compare.K|N"].box.y - page["compare.title"].box.y >= row.height);
  page.settle();
  CHECK(holds(page["pairs.summary"].value, " of 9 pairs"));
}

TEST_CASE("what rests on an assumed rate has an asterisk, until the rate is typed") {
  Page page;
  for (const char* id : {"page.npu", "npu.type.all", "npu.type.all.fp4"}) page.act(id);
  CHECK(holds(page["headline.time"].value, "*"));
  CHECK(holds(page["headline.utilization"].value, "*"));
  CHECK(holds(page["npu.roofline.chart"].value, "fp4*"));
  CHECK(holds(page["npu.steps.m"].value, "*"));
  page.act("tab.gemms");
  CHECK(holds(page["npu.network.total"].value, "*"));
  CHECK(holds(page["npu.network.assumed"].value, "fp4"));
  CHECK(SavedTable(page, "npu.network").text(0, "rate_assumed") == "yes");

  page.act("tab.chip");
  CHECK(holds(page["chip.cube_dtype_factor.fp4"].hint, "assumed"));
  page.enter("chip.cube_dtype_factor.fp4", "3");
  CHECK_FALSE(holds(page["chip.cube_dtype_factor.fp4"].hint, "assumed"));
  CHECK_FALSE(holds(page["headline.time"].value, "*"));
}

TEST_CASE("a histogram and a rank say which mappings they cover") {
  Page page;
  CHECK_FALSE(holds(page["mappings.summary"].value, "Only"));
  show_state(page, R"({"request": {"dataflow": "any"},
                       "view": {"practice": {"mapping": "DRAM: M256 N512 K512"}}})");
  CHECK(page["mappings.title"].label.ends_with(" of the mappings"));
  CHECK(page["percentile.worst"].label == "Worst of these");
  for (const char* id : {"mappings.summary", "mappings.own", "percentiles.coverage"}) {
    CHECK_MESSAGE(page[id].value.ends_with("Only mappings that use the array as the best does are counted."), id);
  }
  CHECK(SavedTable(page, "mappings").text(0, "covers") == "best_array");

  show_state(page,
             R"({"request": {"workload": {"kind": "gemm", "dims": {"M": 101, "N": 64, "K": 64}}, "dataflow": "K|N"}})");
  CHECK(holds(page["mappings.summary"].value, "that pad as the best does"));
}

TEST_CASE("a sweep's verdict first tells what needs no more memory") {
  Page page;
  const auto sweep = [&](const std::string& sizes) {
    show_state(page, R"({"page": "hardware", "request": {"vary": {"RF.bytes": [32, 64], "GB.bytes": )" + sizes + "}}}");
  };
  sweep("[131072, 524288]");
  CHECK(page["headline.proof"].value.starts_with("Could save"));
  CHECK(page["headline.proof.note"].value.ends_with("with more memory"));
  sweep("[524288]");
  CHECK(page["headline.proof"].value.starts_with("More memory saves"));
}

TEST_CASE("the traffic chart offers only buffers that the machine can run with") {
  Page page;
  page.act("page.hardware");
  CHECK_FALSE(page.has("traffic.256"));
  CHECK_FALSE(page.has("traffic.1024"));
  page.act("traffic.2048");
  CHECK(page["level.GB.bytes"].value == "2 KB");
  CHECK_FALSE(page.has("hardware.error"));
}

TEST_CASE("the reordered terms of a reduction are not called broken") {
  Page page;
  show_state(page, R"json({"page": "transform", "request": {"steps": [{"op": "interchange", "loops": ["i", "j"]}],
      "source": "for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) s[0] += a[i][j];"}})json");
  REQUIRE(page["headline.proof"].value == "Legal as a reduction");
  CHECK(page["headline.dependences.note"].value == "0 broken, 3 reordered");
  CHECK(page["dependences.summary"].value.starts_with("None is broken"));
}

}  // namespace
}  // namespace loopnest
