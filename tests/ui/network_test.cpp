#include <string>

#include "app/network/layers.hpp"
#include "app/saved/saved_state.hpp"
#include "base/names.hpp"
#include "ui/headless.hpp"

namespace loopnest {
namespace {

constexpr const char* gemms =
    "Layer,M,N,K,\nsmall,16,16,16,\n=SUM(A1),64,64,64,\n<b>thin</b>,1,32,4,\nagain,16,16,16,\n";

void drop(Page& page, const std::string& name, const std::string& text) {
  page.explorer->open_files({{name, text}});
  page.settle();
}

State state_of(const Page& page) { return parse_state(page.explorer->state()); }

std::string rows(const Page& page) {
  std::vector<std::string> names;
  for (const Element& element : page.explorer->elements()) {
    if (element.id.starts_with("network.layer.")) names.push_back(element.label);
  }
  return joined(names);
}

TEST_CASE("a file's layers are listed, equal shapes share a search, and each column sorts") {
  Page page;
  drop(page, "net.csv", gemms);
  CHECK(state_of(page).page == "network");
  CHECK(page["network.list"].value == "net.csv");
  CHECK(page["network.dataflow.text"].value == "K|N");
  CHECK(page["headline.proof.note"].value == "layers: 4 · shapes searched: 3");
  CHECK(page["network.layer.4"].hint.find("the shape of small") != std::string::npos);
  CHECK(rows(page) == "small, =SUM(A1), <b>thin</b>, again");
  page.act("network.sort.energy");
  CHECK(rows(page) == "=SUM(A1), small, again, <b>thin</b>");
  page.act("network.sort.energy");
  CHECK(rows(page) == "<b>thin</b>, small, again, =SUM(A1)");
  page.act("network.sort.name");
  CHECK(rows(page) == "<b>thin</b>, =SUM(A1), again, small");
  CHECK(state_of(page).view.network.sort == LayerColumn::name);
}

TEST_CASE("names stay text in every export") {
  Page page;
  drop(page, "net.csv", gemms);
  for (const char* id :
       {"export.network.table", "export.csv", "export.network.bars", "export.svg", "network.timeloop.3",
        "network.timeloop.mapping", "network.timeloop.2", "network.timeloop.problem"}) {
    page.act(id);
  }
  CHECK(page.host.saved["loopnest-network.table.csv"].find("'=SUM(A1),1,gemm,") != std::string::npos);
  CHECK(page.host.saved["loopnest-network.bars.svg"].find("thin") != std::string::npos);
  CHECK(page.host.saved["loopnest-network.bars.svg"].find("<b>") == std::string::npos);
  CHECK(page.host.saved["loopnest-_b_thin__b_.map.yaml"].find("spatial") != std::string::npos);
  drop(page, "back.yaml", page.host.saved["loopnest-_SUM_A1_.problem.yaml"]);
  CHECK(state_of(page).network.network.macs() == 64 * 64 * 64);
}

TEST_CASE("a file that cannot be read names its line, and changes nothing") {
  Page page;
  const std::string before = page.explorer->state();
  drop(page, "bad.csv", "Layer,M,N,K,\n\nbad,4,x,4,\n");
  CHECK(lower(page["notice"].value).find("line 3") != std::string::npos);
  CHECK(page.explorer->state() == before);

  drop(page, "summed.csv", "Layer,M,N,K,\nfine,4,4,4,\nTotal,4,4,4,\n");
  CHECK(page["network.warnings"].value.find("line 3") != std::string::npos);
}

TEST_CASE("the dataflow keeps its meaning from one network to the next") {
  State state = opening_state();
  set_network_dataflow(state, "gc|k");
  for (const auto& [name, dataflow] : {std::pair{"vgg-16", "GC|K"}, {"gpt-2", "GK|N"}, {"resnet-50", "GC|K"}}) {
    set_network(state, built_in_network(name));
    CHECK(state.network.dataflow == dataflow);
  }
  state.network.dataflow = network_dataflows(state).front().text;
  for (const auto& [name, dataflow] : {std::pair{"gpt-2", "K|N"}, {"vgg-16", "CRS|K"}}) {
    set_network(state, built_in_network(name));
    CHECK(state.network.dataflow == dataflow);
  }
}

TEST_CASE("a layer that cannot be mapped is reported, and the others still run") {
  Page page;
  page.explorer->set_state(R"({"page": "network", "request": {"task": "network", "arch": {"levels": [
    {"name": "DRAM", "kind": "dram"}, {"name": "RF", "kind": "rf", "bytes": 6}]}, "layers": [
    {"name": "three", "workload": {"kind": "gemm", "dims": {"M": 4, "N": 4, "K": 4}}},
    {"name": "four", "workload": {"kind": "einsum", "statement": "O[i] += A[i,j] * B[j] * D[i]", "dims": {"I": 4, "J": 4}}}]}})");
  page.settle();
  CHECK(page["headline.proof"].value == "1 of 2 not mapped");
  CHECK(page["network.failures"].value.starts_with("four cannot be mapped"));
  CHECK(page["headline.energy.note"].value.ends_with("for 64 MACs"));
}

TEST_CASE("a click on a row or a bar opens the layer in Explore, under the network's dataflow") {
  Page page;
  drop(page, "net.csv", gemms);
  page.enter("network.dataflow.text", "X|Y");
  CHECK(page["network.dataflow.text"].invalid);
  page.enter("network.dataflow.text", "p|k");
  const std::string network = page.explorer->state();
  page.act("network.layer.2");
  const State opened = state_of(page);
  CHECK(opened.page == "explore");
  CHECK(opened.request.workload == opened.network.network.layers()[1].workload);
  CHECK(page["dataflow.text"].value == "M|N");

  page.explorer->set_state(network);
  page.settle();
  page.click("network.chart");
  CHECK(state_of(page).request.workload.macs() == 32 * 4);
}

TEST_CASE("the best dataflow for each layer is set beside a fixed one") {
  Page page;
  drop(page, "net.csv", "Layer,M,N,K\nthin,1,32,4\nwide,2,64,64\nsquare,16,16,16\nagain,1,32,4\n");
  page.act("network.dataflow.M|N");
  page.act("tab.dataflows");
  CHECK(page["network.compare.summary"].value.starts_with("With M|N on every layer"));
  // The third layer gains nothing, and the fourth repeats the first.
  CHECK(page.has("network.gain.1"));
  CHECK_FALSE(page.has("network.gain.3"));
  CHECK_FALSE(page.has("network.gain.4"));
  page.act("network.compare.any");
  CHECK(state_of(page).network.dataflow == "any");
  CHECK(page["network.compare.any"].value.find(split(page["headline.energy"].value, ' ').front()) != std::string::npos);
}

TEST_CASE("a config.json is read again for another pass, and undo goes back") {
  Page page;
  drop(page, "config.json", R"({"model_type": "gpt2", "n_embd": 32, "n_head": 2, "n_layer": 2, "vocab_size": 64})");
  const Network prefill = state_of(page).network.network;
  page.act("network.decode");
  page.enter("network.batch", "4");
  CHECK(page["network.decode"].selected);
  CHECK(state_of(page).network.network.layers().front().workload.macs() == 4 * 32 * 32);
  page.act("undo");
  page.act("undo");
  CHECK(state_of(page).network.network == prefill);
  CHECK(page["network.prefill"].selected);
}

TEST_CASE("a lesson or an embed can show each of the page's panels") {
  Page page;
  page.explorer->set_state(R"({"request": {"task": "network", "network": "alexnet", "dataflow": "CRS|K"},
    "view": {"embed": {"panels": ["network.picker", "network.dataflow", "network.table"]}}})");
  page.settle();
  CHECK(page["network.list"].value == "AlexNet");
  CHECK(page["network.dataflow.CRS|K"].selected);
  CHECK(page["network.layer.1"].role == Role::text);
}

TEST_CASE("an embed of the whole page keeps its reader, who would have no tab to come back by") {
  Page page;
  drop(page, "gemms.csv", gemms);
  State framed = state_of(page);
  framed.view.embed.frame = true;
  open_state(page, state_json(framed));
  CHECK(page["network.layer.1"].role == Role::text);
  page.act("network.layer.1");
  page.click("network.chart");
  CHECK(state_of(page).page == "network");
}

TEST_CASE("a long network is shown a page at a time") {
  std::string text = "Layer,M,N,K,\n";
  for (int i = 0; i < 1000; ++i) text += "l" + std::to_string(i) + ",4,4,4,\n";
  Page page;
  drop(page, "long.csv", text);
  CHECK(page["network.previous"].disabled);
  page.act("network.next");
  CHECK(page["network.range"].value == "61–120 of 1,000");
  CHECK(page.has("network.layer.120"));
  CHECK_FALSE(page.has("network.layer.121"));
}

}  // namespace
}  // namespace loopnest
