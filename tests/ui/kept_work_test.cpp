// What the user made is still there after a detour, an undo or a reload.
#include <doctest/doctest.h>

#include "app/explore/edits.hpp"
#include "app/explore/machine_edits.hpp"
#include "app/network/files.hpp"
#include "app/saved/saved_state.hpp"
#include "ui/headless.hpp"

namespace loopnest {
namespace {

State now(const Page& page) { return parse_state(page.explorer->state()); }

void reload(Page& page) {
  const std::string link = page.host.link;
  page.explorer->open_link("");
  page.explorer->open_link(link);
  page.settle();
}

void start_from(Page& page, const std::string& json) {
  REQUIRE(page.explorer->set_state(json).empty());
  page.settle();
}

constexpr const char* own_loops =
    R"({"page": "transform", "request": {"source": "for (int i = 0; i < 8; i++) a[i] = i;",
    "steps": [{"op": "reverse", "loops": ["i"]}]}})";

TEST_CASE("undo and Back both bring back the loops that a mapping's code replaced") {
  Page page;
  start_from(page, own_loops);
  const TransformState own = now(page).transform;
  page.act("page.explore");
  const std::string explore = page.host.link;
  page.act("nest.code");
  const std::string code = page.host.link;
  REQUIRE(now(page).transform != own);
  page.act("undo");
  CHECK(page.host.link == explore);

  page.act("redo");
  page.explorer->return_to(explore);
  CHECK((now(page).page == "explore" && now(page).transform == own));
  page.explorer->return_to(code);
  CHECK(page.host.link == code);
}

TEST_CASE("Back brings the reader's source back after a step on a mapping's code, and Forward that step") {
  Page page;
  start_from(page, own_loops);
  const TransformState own = now(page).transform;
  page.act("page.explore");
  const std::string explore = page.host.link;
  page.act("nest.code");
  State stepped = now(page);
  stepped.transform.steps.push_back(stepped.transform.steps.front());
  start_from(page, state_json(stepped));
  const std::string code = page.host.link;
  page.explorer->return_to(explore);
  CHECK(now(page).transform == own);
  page.explorer->return_to(code);
  CHECK(now(page).transform == stepped.transform);
}

TEST_CASE("Back brings the reader's layer and mapping onto the machine as it is now, and Forward the edited layer") {
  Page page;
  start_from(page,
             R"({"request": {"workload": {"kind": "gemm", "dims": {"M": 96, "N": 16, "K": 16}}, "dataflow": "K|N"},
      "view": {"practice": {"mapping": "DRAM: M24; GB: rows K16 cols N16; RF: M4"}}})");
  page.act("page.network");
  const std::string network = page.host.link;
  page.act("network.layer.1");
  page.enter("size.K", "48");
  State edited = now(page);
  edited.request.arch.levels[1].name = "L2";
  edited.request.options.objective = Objective::edp;
  start_from(page, state_json(edited));
  const std::string layer = page.host.link;
  page.explorer->return_to(network);
  const State back = now(page);
  CHECK(back.request.workload.dims[0].size == 96);
  CHECK((back.request.arch == edited.request.arch && back.request.options == edited.request.options));
  CHECK(mapping_text(back.view.practice.mapping.value(), back.request.workload, back.request.arch) ==
        "DRAM: M24; L2: rows K16 cols N16; RF: M4");
  page.explorer->return_to(layer);
  CHECK(now(page).request == edited.request);
}

TEST_CASE("a depthwise layer keeps its dataflow as an einsum, and the dense one's comes back") {
  State state = opening_state();
  const auto dataflow = [&] { return dataflow_text(state.request.dataflow, state.request.workload); };
  set_kind(state, WorkloadKind::conv);
  const std::string dense = dataflow();
  set_depthwise(state, true);
  const std::string depthwise = dataflow();
  REQUIRE(depthwise != dense);
  set_kind(state, WorkloadKind::einsum);
  CHECK(dataflow() == depthwise);
  set_kind(state, WorkloadKind::conv);
  CHECK(dataflow() == depthwise);
  set_depthwise(state, false);
  CHECK(dataflow() == dense);
}

TEST_CASE("Back keeps the work that was done since") {
  Page page;
  page.enter("size.M", "96");
  const std::string explore = page.host.link;
  page.act("page.npu");
  page.enter("npu.size.M", "333");
  page.explorer->return_to(explore);
  CHECK(now(page).page == "explore");
  CHECK(now(page).npu.workload.dims[0].size == 333);
  CHECK(now(page).request.workload.dims[0].size == 96);
}

TEST_CASE("Explore names the layer that Network opened, and Back returns the reader's own") {
  Page page;
  page.enter("size.M", "96");
  page.act("page.network");
  page.act("network.list");
  page.act("network.built_in.gpt-2");
  const std::string network = page.host.link;
  page.act("network.layer.1");
  reload(page);
  CHECK(page["workload.layer"].value.find("runs 12 times") != std::string::npos);
  page.explorer->return_to(network);
  CHECK(now(page).request.workload.dims[0].size == 96);
  page.act("page.explore");
  CHECK_FALSE(page.has("workload.layer"));
}

TEST_CASE("Back returns the reader's layer, and keeps a machine that was resized since") {
  Page page;
  page.enter("size.M", "96");
  page.act("page.network");
  const std::string network = page.host.link;
  page.act("network.layer.1");
  const Arch before = now(page).request.arch;
  page.enter("level.GB.bytes", "96 KB");
  const Arch resized = now(page).request.arch;
  REQUIRE(resized != before);
  page.explorer->return_to(network);
  CHECK(now(page).request.workload.dims[0].size == 96);
  CHECK(now(page).request.arch == resized);
}

TEST_CASE("each kind of workload comes back as it was left") {
  Page page;
  page.enter("size.M", "96");
  page.act("kind.conv");
  page.enter("size.K", "64");
  page.enter("size.C", "32");
  const SearchRequest conv = now(page).request;
  page.act("kind.einsum");
  reload(page);
  page.act("kind.conv");
  CHECK(now(page).request == conv);

  page.act("depthwise");
  CHECK(page["dataflow.text"].value == "G|P");
  reload(page);
  page.act("depthwise");
  CHECK(now(page).request == conv);

  page.act("kind.gemm");
  CHECK(now(page).request.workload.dims[0].size == 96);
  page.act("batched");
  page.enter("size.G", "12");
  page.act("batched");
  page.act("batched");
  CHECK(page["size.G"].value == "12");
}

TEST_CASE("a network's dataflow stays as it was typed") {
  Page page;
  start_from(page, R"({"page": "network", "request": {"network": "alexnet", "dataflow": "M|N"}})");
  page.enter("level.RF.bytes", "32");
  page.enter("level.RF.bytes", "64");
  CHECK(now(page).network.dataflow == "M|N");

  State state = opening_state();
  set_network_dataflow(state, "C|K");
  set_network(state, Network({{"line", make_einsum("O[p] += I[p+r] * W[r]", {{"P", 16}, {"R", 3}})}}));
  REQUIRE(state.network.dataflow != "C|K");
  state = parse_state(state_json(state));
  set_network(state, built_in_network("resnet-50"));
  CHECK(state.network.dataflow == "C|K");
}

TEST_CASE("a step goes in before one that cannot be applied, and the later ones stay") {
  Page page;
  start_from(page, R"({"page": "transform", "request": {"source": "for (int i = 0; i < 8; i++) a[i] = i;",
      "steps": [{"op": "reverse", "loops": ["gone"]}, {"op": "shift", "loops": ["i"], "by": 2}]},
      "view": {"transform": {"selected": ["i"], "op": "scale"}}})");
  page.act("transform.apply");
  const std::vector<TransformStep> steps = now(page).transform.steps;
  REQUIRE(steps.size() == 3);
  CHECK((steps[0].op == StepOp::scale && steps[2].op == StepOp::shift));
}

TEST_CASE("a plan by hand comes back with the size that it was made for") {
  Page page;
  page.act("page.npu");
  page.enter("npu.tm", "128");
  page.enter("npu.size.M", "1");
  CHECK(page["npu.tm"].value == "16");
  reload(page);
  page.enter("npu.size.M", "1100");
  CHECK(page["npu.tm"].value == "128");
}

TEST_CASE("a link keeps a config.json's pass and warnings, but not where it lay") {
  Page page;
  page.explorer->open_files({{"config.json", R"({"_name_or_path": "/home/someone/model", "model_type": "gpt2",
      "n_embd": 32, "n_head": 2, "n_layer": 2, "vocab_size": 64, "vision_config": {"layers": 4}})"}});
  page.settle();
  page.enter("network.tokens", "7");
  const std::string warnings = page["network.warnings"].value;
  CHECK(page.explorer->state().find("someone") == std::string::npos);
  reload(page);
  CHECK(page["network.tokens"].value == "7");
  CHECK(page["network.warnings"].value == warnings);
  page.enter("network.batch", "3");
  CHECK(now(page).network.network.layers().front().workload.dims[0].size == 21);

  page.act("page.hardware");
  page.act("hardware.subject.network");
  reload(page);
  CHECK(warnings.find(page["warning.0"].value) != std::string::npos);
  CHECK(page["network.tokens"].value == "7");
}

TEST_CASE("tokens and phase outlast a network that has neither") {
  Page page;
  start_from(page, R"({"page": "network", "request": {"dataflow": "ws",
      "network": {"name": "llama-3-8b", "tokens": 96, "phase": "decode"}}})");
  for (const char* const name : {"network.built_in.alexnet", "network.built_in.llama-3-8b"}) {
    page.act("network.list");
    page.act(name);
    page.enter("network.batch", "2");
    reload(page);
  }
  CHECK(now(page).network.network.built_in()->pass == Pass{2, 96, Phase::decode});
}

TEST_CASE("a bypass by name refuses no other workload, and returns with its own") {
  State state = opening_state();
  const char* const statement = "Y[i,r] += X[i,j,k] * U[j,r] * V[k,r]";
  set_statement(state, statement);
  toggle_kept(state, 2, 1);
  const Arch bypassing = state.request.arch;
  open_example(state, example("lecture-fc"));
  validate(state);
  state = parse_state(state_json(state));
  set_statement(state, statement);
  CHECK(state.request.arch == bypassing);
}

TEST_CASE("an edit shows the reader's mapping, and a demo the best") {
  Page page;
  page.act("tab.practice");
  page.enter("builder.text", "DRAM: M256 N32 K32; GB: rows K16 cols N16");
  CHECK(now(page).view.practice.show_own);
  const std::string own = page["headline.energy"].value;
  page.act("demo.2");
  CHECK(page["headline.energy"].value == "5.13 pJ/MAC");
  CHECK(own != "5.13 pJ/MAC");
}

}  // namespace
}  // namespace loopnest
