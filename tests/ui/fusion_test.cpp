// The Fusion page, off its happy path.
#include "app/numbers.hpp"
#include "app/saved/saved_state.hpp"
#include "base/names.hpp"
#include "ui/saved_table.hpp"

namespace loopnest {
namespace {

struct FusionPage : Page {
  FusionPage() { act("page.fusion"); }

  void choose(const std::string& example) {
    act("fusion.example");
    act("fusion.example." + example);
  }

  // As a reload does.
  void reopen() { open_state(*this, state_json(parse_link(host.link))); }

  std::string loops() { return (*this)["fusion.own.1.loop.M"].value + " " + (*this)["fusion.own.1.loop.N"].value; }
};

TEST_CASE("a hand choice keeps its slices over a change of size, and outlasts another chain, a cut and a reload") {
  FusionPage page;
  page.enter("fusion.own.1.loop.M", "64");
  CHECK(page["fusion.own.yours"].selected);
  CHECK(holds(page["fusion.own.cause"].value, "K moves"));
  const std::string standing = page["fusion.own.standing"].value;

  page.enter("fusion.size.M=N", "8192");
  CHECK(page.loops() == "128 128");
  page.enter("fusion.size.M=N", "16");
  CHECK(page.loops() == "1 1");
  page.reopen();
  page.choose("separable");
  CHECK(holds(page["fusion.own.adapted"].value, "does not apply"));
  page.reopen();
  page.choose("attention");
  page.act("fusion.own.keep.S");
  CHECK(holds(page["fusion.own.cause"].value, "S goes out to DRAM"));
  page.reopen();
  page.act("fusion.own.keep.S");
  page.act("fusion.own.best");
  CHECK(page.loops() == "32 64");
  page.act("page.explore");
  page.reopen();
  page.act("page.fusion");
  page.act("fusion.own.yours");
  CHECK(page.loops() == "64 64");
  CHECK(page["fusion.own.standing"].value == standing);
  CHECK_FALSE(page.has("fusion.own.adapted"));
}

TEST_CASE("a hand choice that does not fit says so, and a bound above the size is refused") {
  FusionPage page;
  page.enter("fusion.own.1.loop.N", "1");
  CHECK(page["headline.proof"].value == "Yours does not fit");
  CHECK(holds(page["fusion.own.cause"].value, "share more loops"));
  page.enter("fusion.own.1.loop.N", "5000");
  CHECK(page["fusion.own.1.loop.N"].invalid);
}

TEST_CASE("the page says when fusion loses, does not fit, or is best in part") {
  FusionPage page;
  CHECK_FALSE(page.has("fusion.outcome"));
  page.choose("mlp");
  page.enter("level.GB.bytes", "16 KB");
  CHECK(page["headline.proof"].value.ends_with("more energy"));
  CHECK(page["fusion.outcome"].value.starts_with("Fusion loses here"));

  open_state(page, R"({"request": {"task": "chain", "chain": {"dims": {"H": 65538, "P": 65536, "R": 3},
    "statements": ["T[h] += X[h] * U[h]", "Y[p] += T[p+r] * W[r]"]}}})");
  CHECK(page["headline.proof"].value == "Fusion does not fit");
  CHECK(page.has("fusion.nest.none"));
  page.act("fusion.add");
  CHECK(page["fusion.outcome"].value.starts_with("The best is to cut the chain at T,"));
  CHECK(page["fusion.nest.fused"].label == "Best cut");
}

TEST_CASE("statements that do not connect are named, and the last good result and the hand choice stay") {
  FusionPage page;
  page.act("fusion.own.1.resident.Q");
  const std::string energy = page["headline.energy"].value;
  page.enter("fusion.statement.1", "T[m,n] += Q[m,d] * K[n,d]");
  CHECK(page["fusion.statement.2.problem"].value.starts_with("Statement 2 does not read T"));
  CHECK(page["headline.energy"].value == energy);
  page.reopen();
  page.enter("fusion.statement.2", "O[m,e] += T[m,n] *");
  CHECK(page["fusion.statement.2"].invalid);
  page.enter("fusion.statement.2", "O[m,e] += T[m,n] * V[n,e]");
  CHECK_FALSE(page.has("fusion.error"));
  CHECK(page["headline.energy"].value == energy);
}

TEST_CASE("a chain grows to eight statements, and no further") {
  Page page;
  // Without the curves, which search each chain twenty times over.
  open_state(page, R"({"page": "fusion", "view": {"embed": {"panels": ["fusion.chain", "fusion.buffer"]}}})");
  page.enter("fusion.size.M", "8");
  page.enter("fusion.size.N", "8");
  for (int added = 0; added < 6; ++added) page.act("fusion.add");
  CHECK(page["fusion.add"].disabled);
  CHECK_FALSE(page.has("fusion.error"));
  CHECK(page.has("fusion.buffer.fused.8"));
}

TEST_CASE("each plan's tensors add up to its buffer and its energy, on every example and kind of machine") {
  FusionPage page;
  for (const std::string chain : {"attention-decode", "mlp", "separable"}) {
    for (const std::string more : {R"("bits": {"input": 8, "weight": 4, "sum": 32})", R"("arch": "gemmini")"}) {
      INFO(chain, more);
      open_state(page, joined({R"({"request": {"task": "chain", "chain": ")", chain, "\", ", more, "}}"}, ""));
      const SavedTable table(page, "fusion.energy");
      CHECK(page["headline.energy"].value.starts_with(energy_text(table.sum("energy_pj", "fused"))));
      for (const std::string plan : {"unfused", "fused"}) {
        const auto filled = static_cast<Count>(std::ceil(table.sum("step_1_bytes", plan)));
        CHECK(page["fusion.buffer." + plan + ".1"].value.starts_with(rounded_bytes(filled)));
      }
    }
  }
}

}  // namespace
}  // namespace loopnest
