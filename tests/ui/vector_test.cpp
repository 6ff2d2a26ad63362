#include <doctest/doctest.h>

#include <map>

#include "app/classroom.hpp"
#include "npu/vector/statement.hpp"
#include "ui/headless.hpp"
#include "ui/npu/vector_sheet.hpp"

namespace loopnest {
namespace {

void open_kernel(Page& page, const std::string& fields) {
  page.explorer->open_files({{"state.json", R"({"request": {"task": "axes", )" + fields + "}}"}});
  page.settle();
}

TEST_CASE("each core's area in the picture is its share of the pieces, after every step of every example") {
  for (const VectorExample& example : vector_examples()) {
    for (const Count cores : {64, 24}) {
      const AxesResult result = choose_axes({example.statement, cores, cores == 64});
      for (const AxisStep& step : result.steps) {
        INFO(example.name, " ", cores, " ", step.message.text);
        const CoreShares shares = core_shares(result.kernel, step.choice.split, cores);
        std::map<Count, double> areas;
        for (const SheetPart& part : tensor_sheet(result.kernel, step.choice.split, cores).parts) {
          areas[part.core] += part.box.width * part.box.height;
        }
        CHECK(std::ssize(areas) == shares.busy);
        for (const auto& [core, area] : areas) {
          const Count pieces = shares.pieces / cores + (core < shares.pieces % cores ? 1 : 0);
          CHECK(std::abs(area - static_cast<double>(pieces) / static_cast<double>(shares.pieces)) < 0.002);
        }
      }
    }
  }
}

TEST_CASE("stepping shows the choices so far, and a bad statement or size loses nothing") {
  Page page;
  open_kernel(page, R"("statement": "transpose")");
  CHECK(page["vector.axes.split"].value == "b, i");
  page.act("vector.next");
  CHECK(page["vector.axes.low"].value == "–");
  for (int step = 0; step < 2; ++step) page.act("vector.next");
  CHECK(page["vector.axes.split"].value == "b");
  CHECK(page["vector.balance"].value.find("8 of 64") != std::string::npos);
  CHECK(page["vector.step.3"].hint.find("outer axes first") != std::string::npos);

  page.enter("vector.statement", "out[i] = x[i + 1]");
  CHECK(page.has("vector.statement.error"));
  page.enter("vector.size.b", "2147483647");
  page.enter("vector.size.i", "2147483647");
  CHECK(page.has("vector.size.i.error"));
  page.enter("vector.statement", "s[J] += x[k,J]");
  CHECK(page["vector.size.J"].value == "1024");
  CHECK(page["vector.axes.reduction"].value == "k");
  page.act("export.vector.cores");
  page.act("export.csv");
  CHECK(page.host.saved["loopnest-vector.cores.csv"].find("0,63,16,1024") != std::string::npos);
}

TEST_CASE("a kernel given by its strides is shown, and one that is wrong is not opened") {
  Page page;
  open_kernel(
      page,
      R"("cores": 1000, "kernel": {"axes": [{"name": "r", "length": 5, "reduction": true}], "loads": [{"r": 1}], "stores": [{}]})");
  CHECK(page["vector.axes.load.0"].label == "load 1");
  CHECK(page["headline.cores"].value == "5 of 1,000 cores busy");
  open_kernel(page, R"("statement": "a[i] = b[i]", "dims": {"j": 4})");
  CHECK(page.has("notice"));
  CHECK(page["headline.cores"].value == "5 of 1,000 cores busy");
}

TEST_CASE("the vector lesson's answer is the one that it explains, and its challenge needs both sizes") {
  Classroom room;
  CHECK(room.right_choices("npu-vector") == "rows");
  for (const LessonStep& step : std::ranges::find(room.shelf, "npu-vector", &ShelvedLesson::id)->lesson->steps) {
    CHECK_MESSAGE(shows_vector(step.state), step.id);
  }
  room.open_challenge("npu-vector");
  const auto passes = [&](Count groups, Count rows) {
    const auto sized = [&](State& state) {
      std::get<VectorStatement>(state.npu.axes.kernel).dims = {{"k", groups}, {"j", 32}, {"i", rows}};
    };
    return room.attempt(sized).passed;
  };
  CHECK_FALSE(passes(1, 32768));
  CHECK_FALSE(passes(2, 65536));
  CHECK(passes(2, 32768));
  CHECK(passes(64, 1024));
}

}  // namespace
}  // namespace loopnest
