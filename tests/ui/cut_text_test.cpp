// Text is whole where it has room, and a layer stays known by its name.
#include "base/names.hpp"
#include "catalog/presets.hpp"
#include "ui/kit/ui.hpp"
#include "ui/saved_table.hpp"

namespace loopnest {
namespace {

std::vector<std::string> cut_texts(Page& page) {
  std::vector<std::string> cut;
  page.overlay = [&](Ui& ui, const Box& /*display*/) {
    cut.clear();
    for (const Shape& shape : ui.draw.shapes()) {
      const auto* const label = std::get_if<Label>(&shape.form);
      if (label == nullptr || !holds(label->text, "…")) continue;
      // A closed list has room for only the start of its choice.
      const auto in_widget = [&](const WidgetPlace& widget) {
        return !widget.keeps_text && covers(widget.box, label->at);
      };
      if (std::ranges::none_of(ui.draw.widgets(), in_widget)) cut.push_back(label->text);
    }
  };
  page.settle();
  page.overlay = {};
  return cut;
}

void open_layers(Page& page, const std::vector<std::string>& names) {
  page.explorer->open_files({{"net.csv", "Layer,M,N,K\n" + joined(names, ",8,8,8\n") + ",8,8,8\n"}});
  page.settle();
}

TEST_CASE("no text of an example is cut at 1440 px") {
  Page page;
  for (const Example& example : examples()) {
    show_state(page, R"({"request": {"search": {"budget": 3000000}, "workload": ")" + example.name + "\"}}");
    CHECK_MESSAGE(joined(cut_texts(page)) == "", example.name);
  }
  page.act("page.transform");
  for (const char* name : {"gemm", "notebook"}) {
    page.act("transform.example");
    page.act(std::string("transform.example.") + name);
    CHECK_MESSAGE(joined(cut_texts(page)) == "", name);
  }
}

TEST_CASE("on a phone, a busy array that waits shows its share of the peak, whole") {
  Page page(390, 844);
  const auto caveats = [&](const std::string& request) {
    open_state(page, R"({"request": {"dataflow": "K|N", )" + request + "}}");
    std::vector<std::string> found;
    page.overlay = [&](Ui& ui, const Box& /*display*/) {
      found.clear();
      for (const Shape& shape : ui.draw.shapes()) {
        const auto* const label = std::get_if<Label>(&shape.form);
        if (label != nullptr && label->text.ends_with("of peak")) found.push_back(label->text);
      }
    };
    page.settle();
    page.overlay = {};
    return found.size();
  };
  CHECK(caveats(R"("workload": "lecture-prefill")") == 0);
  CHECK(caveats(R"("workload": "llm-decode", "arch": "tpu-v1")") == 1);
  CHECK(caveats(R"("task": "network", "network": "alexnet", "arch": "tpu-v1", "bits": {"weight": 8})") == 1);
}

TEST_CASE("a long line of C is broken, and ends inside its box") {
  Page page;
  show_state(page, R"json({"page": "transform", "request": {"source":
      "for (int i = 0; i < N; i++) smoothed[i] = previous[i] + current[i] + following[i]; // end"}})json");
  const Box box = page["transform.source"].box;
  bool seen = false;
  page.overlay = [&](Ui& ui, const Box& /*display*/) {
    for (const Shape& shape : ui.draw.shapes()) {
      const auto* const label = std::get_if<Label>(&shape.form);
      if (label == nullptr || !label->text.ends_with("end")) continue;
      seen = seen || covers(box, {label->at.x + text_width(label->text, label->font), label->at.y});
    }
  };
  page.settle();
  CHECK(seen);
}

TEST_CASE("long names of layers keep their ends") {
  const std::string stem = "model.language_model.decoder.transformer_blocks.self_attention.projection.";
  Page page;
  open_layers(page, {stem + "query", stem + "value"});
  const std::string table = saved_file(page, "network.table", "svg");
  CHECK_FALSE(holds(table, stem));
  CHECK(holds(table, ".query<"));
  CHECK(holds(table, ".value<"));
  CHECK(holds(page["network.timeloop.2"].label, ".value "));
}

TEST_CASE("numbers in names sort as numbers") {
  Page page;
  open_layers(page, {"block10", "Block2", "block1"});
  page.act("network.sort.name");
  const SavedTable table(page, "network.table");
  CHECK(joined({table.text(0, "name"), table.text(1, "name"), table.text(2, "name")}) == "block1, Block2, block10");
}

TEST_CASE("a Chinese name stays in the name of a file") {
  Page page;
  open_layers(page, {"卷积层/1"});
  page.act("network.timeloop.1");
  page.act("network.timeloop.problem");
  CHECK(page.host.saved.contains("loopnest-卷积层_1.problem.yaml"));
}

}  // namespace
}  // namespace loopnest
